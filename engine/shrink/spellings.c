/* A pass on the text of a language, for what no edit of its derivation reaches: the first item of
 * `item *("," item)`, say. The generator parses each candidate, and discards those outside. */
#include "shrink/shrinker.h"

#include "choice/spelled.h"
#include "choice/strings.h"

enum {
    /* Every run up to this length is tried, in a text up to the other. */
    LONGEST_RUN = 24,
    LONGEST_TEXT = 256,
    /* Of what is taken from both ends at once. */
    LONGEST_END = 6
};

/* Puts a byte, or with NULL nothing, in place of some. */
static bool try_replacing(qn_shrinker *shrinker, uint32_t node, uint32_t from, uint32_t count,
                          const char *byte) {
    const qn_column old = qn_bytes_of(shrinker->tree, node);
    qn_text text = {0};
    qn_text_add_bytes(&text, old.first, from);
    qn_text_add_bytes(&text, byte, byte != NULL);
    qn_text_add_bytes(&text, old.first + from + count, old.count - from - count);
    const bool is_accepted =
        qn_put_string(qn_draft(shrinker), node, (const uint8_t *)qn_text_string(&text), text.len) &&
        qn_try(shrinker);
    QN_RELEASE(&text);
    return is_accepted;
}

/* 0 if the node is no such text. */
static uint32_t len_of(const qn_shrinker *shrinker, uint32_t node) {
    return qn_is_free(shrinker, node, QN_NODE_GROUP) && !qn_is_fruitless(shrinker) &&
                   qn_span_is_free(shrinker, node)
               ? qn_bytes_of(shrinker->tree, node).count
               : 0;
}

/* An inner phrase may be a whole text, though of another rule. */
static void trim_both_ends(qn_shrinker *shrinker, uint32_t node) {
    for (uint32_t i = 0; i < LONGEST_END * LONGEST_END; i++) {
        const uint32_t head = 1 + i / LONGEST_END;
        const uint32_t both = head + 1 + i % LONGEST_END;
        if (both < len_of(shrinker, node)) {
            const qn_column old = qn_bytes_of(shrinker->tree, node);
            (void)(qn_put_string(qn_draft(shrinker), node, old.first + head, old.count - both) &&
                   qn_try(shrinker));
        }
    }
}

void qn_shorten_spelling(qn_shrinker *shrinker, uint32_t node) {
    trim_both_ends(shrinker, node);
    for (uint32_t count = len_of(shrinker, node); count > 0;) {
        const bool is_thorough = count <= LONGEST_RUN && len_of(shrinker, node) <= LONGEST_TEXT;
        for (uint32_t from = 0; from + count <= len_of(shrinker, node);) {
            from += try_replacing(shrinker, node, from, count, NULL) ? 0 : is_thorough ? 1 : count;
        }
        count = is_thorough ? count - 1 : count / 2;
    }
    /* A text with no derivation has no other way to simpler characters. */
    for (uint32_t at = 0;
         at < len_of(shrinker, node) && qn_spelling_at(shrinker->tree, node) == node + 1; at++) {
        try_replacing(shrinker, node, at, 1, "a");
    }
}
