#include "case/excerpt.h"

enum {
    LONGEST_UNIT = 32,
    LEAST_TIMES = 4,
    LEAST_REPEATED_BYTES = 16,
    MOST_LITERAL_BYTES = 100,
    MOST_BYTES = 400
};

typedef struct repeat {
    size_t unit;
    size_t times;
} repeat;

/* The repeat that covers most from the first byte on; all zeros if none is worth showing. */
static repeat find_repeat(const char *bytes, size_t len) {
    repeat best = {0};
    for (size_t unit = 1; unit <= QN_MIN(len, (size_t)LONGEST_UNIT); unit++) {
        size_t end = unit;
        while (end < len && bytes[end] == bytes[end - unit]) {
            end++;
        }
        const size_t times = end / unit;
        if (times >= LEAST_TIMES && times * unit >= LEAST_REPEATED_BYTES &&
            times * unit > best.times * best.unit) {
            best = (repeat){unit, times};
        }
    }
    return best;
}

bool qn_text_add_excerpt(qn_text *text, const char *bytes, size_t len, const char *gap) {
    const size_t start = text->len;
    size_t at = 0;
    bool is_cut = false;
    do {
        qn_text_format(text, "%s%s", at > 0 ? " +" : "", at > 0 ? gap : "");
        const repeat found = find_repeat(bytes + at, len - at);
        size_t end = at + found.unit * found.times;
        while (found.unit == 0 && end < len &&
               (end == at || find_repeat(bytes + end, len - end).unit == 0)) {
            end++;
        }
        const size_t shown =
            found.unit > 0 ? found.unit : QN_MIN(end - at, (size_t)MOST_LITERAL_BYTES);
        qn_text_add_quoted(text, bytes + at, shown);
        if (found.unit > 0) {
            qn_text_format(text, " * %zu", found.times);
        } else if (shown < end - at) {
            qn_text_add(text, " ...");
            is_cut = true;
        }
        at = end;
    } while (at < len && text->len - start < MOST_BYTES);
    if (at < len || is_cut) {
        qn_text_format(text, "%s (%zu bytes)", at < len ? " + ..." : "", len);
    }
    return at == len && !is_cut;
}
