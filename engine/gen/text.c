/* Strings: a list of indexes into a dictionary, whose words are most often single characters. */
#include "gen/gen.h"

#include "choice/scalar.h"

#include <inttypes.h>

typedef struct text_gen {
    qn_gen gen;
    qn_shape word;
    const char *words;    /* one after another */
    const size_t *starts; /* of each word, and of the end; NULL if each is one byte */
} text_gen;

/* Each character is at its own code, so that moves see the order and the distances that the code
 * under test sees. The first 32 are never drawn. */
static const char ascii[] = "................................ !\"#$%&'()*+,-./0123456789:;<=>?"
                            "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~";

static size_t word_start(const text_gen *self, int64_t word) {
    return self->starts != NULL ? self->starts[word] : (size_t)word;
}

static size_t word_len(const text_gen *self, int64_t word) {
    return word_start(self, word + 1) - word_start(self, word);
}

static const char *load_text(const void *value) {
    const char *text = NULL;
    memcpy(&text, value, sizeof text);
    return text;
}

/* Gives the text, and its length in `len`. */
static char *spell(const text_gen *self, qn_running *run, qn_column words, size_t *len) {
    *len = self->starts == NULL ? words.count : 0;
    for (uint32_t i = 0; self->starts != NULL && i < words.count; i++) {
        *len += word_len(self, qn_column_get(words, i).integer);
    }
    char *restrict text = qn_case_take(run, *len + 1);
    text[*len] = '\0';
    if (self->words == ascii) {
        for (size_t i = 0; i < words.count; i++) {
            text[i] = (char)(words.first[i] + words.base);
        }
    } else if (self->starts == NULL) {
        const char *alphabet = self->words;
        for (uint32_t i = 0; i < words.count; i++) {
            text[i] = alphabet[qn_column_get(words, i).integer];
        }
    } else {
        char *end = text;
        for (uint32_t i = 0; i < words.count; i++) {
            const int64_t word = qn_column_get(words, i).integer;
            memcpy(end, self->words + word_start(self, word), word_len(self, word));
            end += word_len(self, word);
        }
    }
    return text;
}

void qn_print_text(const qn_gen *gen, const void *value, qn_printed *printed) {
    (void)gen;
    qn_print_token(printed, QN_TOKEN_STRING, load_text(value));
}

/* The first word from `word` on that `text` begins with; past the last if there is none. */
static int64_t next_match(const text_gen *self, const char *text, int64_t word) {
    if (self->starts == NULL && word <= self->word.max.integer) {
        const char *found =
            memchr(self->words + word, *text, (size_t)(self->word.max.integer - word + 1));
        return found != NULL ? found - self->words : self->word.max.integer + 1;
    }
    while (word <= self->word.max.integer &&
           (*text != self->words[word_start(self, word)] ||
            strncmp(text, self->words + word_start(self, word), word_len(self, word)) != 0)) {
        word++;
    }
    return word;
}

static size_t read_word(const qn_gen *gen, const char *bytes, int64_t *choice) {
    const text_gen *self = (const text_gen *)gen;
    size_t longest = 0;
    for (int64_t word = next_match(self, bytes, self->word.min.integer);
         word <= self->word.max.integer; word = next_match(self, bytes, word + 1)) {
        *choice = word_len(self, word) > longest ? word : *choice;
        longest = QN_MAX(longest, word_len(self, word));
    }
    return longest;
}

void qn_draw_saved_text(const qn_gen *gen, qn_running *run, qn_slot slot, qn_column bytes,
                        const qn_shape *item, qn_item_reader *read, void *out) {
    char *text = memcpy(qn_case_take(run, bytes.count + 1), bytes.first, bytes.count);
    text[bytes.count] = '\0';
    qn_printed *printed = run->printed;
    run->printed = NULL;
    if (strlen(text) < bytes.count || !qn_gen_draw_value(gen, run, slot, &text, out)) {
        /* What the generator cannot make is left out, and the rest keeps its meaning. */
        const qn_checkpoint before = qn_checkpoint_of(run);
        const uint32_t list = qn_encode_node(run, &gen->shape, slot.key, qn_integer(0));
        for (size_t at = 0, count = 0;
             at < bytes.count && count < (size_t)gen->shape.max.integer;) {
            int64_t choice = 0;
            const size_t len = text[at] != '\0' ? read(gen, text + at, &choice) : 0;
            if (len > 0) {
                qn_encode_node(run, item, 0, qn_integer(choice));
                count++;
            }
            at += QN_MAX(len, 1);
        }
        qn_tree_close_list(run->record, list);
        qn_gen_draw_encoded(gen, run, slot, before, out);
    }
    run->printed = printed;
}

/* How many words a text keeps, if its bytes are limited. */
static uint32_t words_within(const text_gen *self, qn_column words, uint64_t most_bytes) {
    uint32_t count = 0;
    for (size_t bytes = 0; count < words.count; count++) {
        bytes += word_len(self, qn_column_get(words, count).integer);
        if (bytes > most_bytes && count >= self->gen.shape.min.integer) {
            break;
        }
    }
    return count;
}

static void draw_text(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const text_gen *self = (const text_gen *)gen;
    qn_column saved;
    if (qn_proposes_bytes(run, slot, &saved)) {
        qn_draw_saved_text(gen, run, slot, saved, &self->word, read_word, out);
        return;
    }
    size_t len = 0;
    qn_column words = qn_choose_list(run, slot, &gen->shape, &self->word);
    if (run->input->most_bytes > 0 && self->starts != NULL) {
        qn_cut_chosen(run, &words, words_within(self, words, run->input->most_bytes));
    }
    const char *text = spell(self, run, words, &len);
    qn_record_text(run, text, len);
    memcpy(out, &text, sizeof text);
}

/* Splits a text into an allowed number of words, backtracking where they overlap. The words so far
 * are the nodes after `list`. */
static bool split(const text_gen *self, qn_running *run, uint32_t list, const char *text) {
    qn_index dead_ends = {0};
    size_t at = 0;
    int64_t word = self->word.min.integer;
    bool whole = false;
    for (;;) {
        const int64_t count = qn_tree_len(run->record) - list - 1;
        whole = text[at] == '\0' && count >= self->gen.shape.min.integer;
        const uint64_t place = qn_hash_mix(at, (uint64_t)count);
        const bool is_open = count < self->gen.shape.max.integer &&
                             (dead_ends.len == 0 || *qn_index_at(&dead_ends, place) == QN_ABSENT);
        word = is_open ? next_match(self, text + at, word) : INT64_MAX;
        if (word <= self->word.max.integer && !whole) {
            qn_tree_add(run->record, qn_tree_intern(run->record, self->word), qn_integer(word));
            at += word_len(self, word);
            word = self->word.min.integer;
        } else if (whole || count == 0 || self->starts == NULL) {
            break;
        } else {
            *qn_index_at(&dead_ends, place) = 0;
            word = run->record->nodes.items[--run->record->nodes.len].value.integer;
            at -= word_len(self, word++);
        }
    }
    qn_index_release(&dead_ends);
    return whole;
}

static bool encode_text(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const char *text = load_text(value);
    if (text == NULL || run->record->nodes.len + strlen(text) >= QN_MAX_CHOICES) {
        return false;
    }
    const uint32_t list = qn_encode_node(run, &gen->shape, key, qn_integer(0));
    const text_gen *self = (const text_gen *)gen;
    if (!split(self, run, list, text)) {
        return self->starts == NULL && !qn_in_bounds(&gen->shape, (int64_t)strlen(text))
                   ? qn_refuse_length(run, &gen->shape, strlen(text))
                   : qn_refuse_value(run,
                                     "a text is not made of %" PRId64 " to %" PRId64
                                     " of its characters or words",
                                     gen->shape.min.integer, gen->shape.max.integer);
    }
    qn_tree_close(run->record, list);
    run->record->nodes.items[list].value.integer = qn_tree_len(run->record) - list - 1;
    return true;
}

static const qn_gen_ops text_ops = {draw_text, qn_print_text, encode_text};

static const qn_gen *new_text(const char *function, const char *words, const size_t *starts,
                              size_t count, size_t min_len, size_t max_len) {
    const qn_gen *refusal = qn_gen_refuse_lengths(min_len, max_len, function);
    if (refusal != NULL) {
        return refusal;
    }
    const uint32_t tag = qn_tag_mix(QN_TAG_TEXT, (unsigned char)words[0]);
    text_gen *self = qn_gen_new(sizeof *self, &text_ops, QN_TYPE(char *),
                                qn_span_shape(QN_NODE_LIST, tag, min_len, max_len));
    self->gen.shape.flags = QN_SHAPE_TEXT;
    self->word = qn_span_shape(QN_NODE_INTEGER, qn_tag_mix(tag, 0), 0, count - 1);
    if (words == ascii) {
        self->word.min.integer = ' ';
        self->word.flags = QN_SHAPE_CHARACTER;
    }
    self->words = words;
    self->starts = starts;
    return &self->gen;
}

const qn_gen *qn_string(size_t min_len, size_t max_len) {
    return new_text("qn_string", ascii, NULL, sizeof ascii - 1, min_len, max_len);
}

const qn_gen *qn_string_of(const char *alphabet, size_t min_len, size_t max_len) {
    if (alphabet == NULL || alphabet[0] == '\0') {
        return qn_gen_invalid("qn_string_of: the alphabet is empty");
    }
    const size_t len = strlen(alphabet);
    size_t *starts = qn_gen_memory((len + 1) * sizeof *starts);
    size_t count = 0;
    bool is_wide = false;
    for (size_t at = 0; at < len; at++) {
        if (!is_wide || !qn_continues_character(alphabet[at])) {
            starts[count++] = at;
            is_wide = (unsigned char)alphabet[at] >= 0xC0;
        }
    }
    starts[count] = len;
    return new_text("qn_string_of", qn_gen_copy_string(alphabet), count < len ? starts : NULL,
                    count, min_len, max_len);
}

const qn_gen *qn_tokens(const char *const *tokens, size_t count, size_t min_len, size_t max_len) {
    if (tokens == NULL || count == 0 || count > QN_MAX_LENGTH) {
        return qn_gen_invalid("qn_tokens: it takes 1 to %d tokens", QN_MAX_LENGTH);
    }
    size_t *starts = qn_gen_memory((count + 1) * sizeof *starts);
    starts[0] = 0;
    for (size_t i = 0; i < count; i++) {
        if (tokens[i] == NULL || tokens[i][0] == '\0') {
            return qn_gen_invalid("qn_tokens: token %zu is empty", i);
        }
        starts[i + 1] = starts[i] + strlen(tokens[i]);
    }
    char *words = qn_gen_memory(starts[count]);
    for (size_t i = 0; i < count; i++) {
        memcpy(words + starts[i], tokens[i], starts[i + 1] - starts[i]);
    }
    return new_text("qn_tokens", words, starts, count, min_len, max_len);
}
