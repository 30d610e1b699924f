/* What the patterns of one property can be made of. It is learnt from a few of its cases.
 *
 * A *sequence* is a part of the input that grows with qn_size(): a list, a text, a machine's
 * commands, or a recursion. In a pattern, each is a list of marked items: see choice/marks.h. The
 * items of a recursion are its levels, each with a slot for the next. */
#ifndef QN_PATTERN_SPACE_H
#define QN_PATTERN_SPACE_H

#include "case/execution.h"
#include "choice/marks.h"
#include "choice/spelled.h"
#include "mutate/corpus.h"

enum {
    /* The branch that marks a level's slot. */
    QN_SLOT = 2,
    QN_MOST_DIGITS = 10
};

typedef QN_VEC(int64_t) qn_symbols;
typedef QN_VEC(qn_symbols) qn_phrases;

/* The characters, words or bytes of a text, by their choices. */
typedef struct qn_alphabet {
    int64_t first;
    qn_texts spellings;   /* from `first` on */
    int64_t of_byte[256]; /* the symbol that is spelt as just that byte, or -1 */
    bool has_words;       /* some symbol is longer than a byte */
    int64_t digits[QN_MOST_DIGITS];
    uint32_t digit_count; /* under 2 if it cannot count */
    qn_phrases samples;
    qn_phrases words;
    qn_phrases constants;
} qn_alphabet;

/* Where a sample of a language may be repeated: see choice/spelled.h. */
typedef struct qn_pump {
    uint32_t sample;
    uint32_t cuts[QN_PUMP_CUTS];
} qn_pump;

/* The greatest value of a field is `room + room_per_size * size`. */
typedef struct qn_field_room {
    uint32_t key;
    double room;
    double room_per_size;
} qn_field_room;

typedef struct qn_drawn_sequence {
    qn_shape shape; /* of its list in a pattern */
    qn_shape item;  /* if its items are plain scalars */
    bool is_scalar;
    bool is_recursion;
    bool is_text; /* or bytes */
    bool is_bytes;
    bool is_spelled;
    QN_VEC(qn_pump) pumps; /* by their samples, in order */
    qn_index pump_counts;  /* by their tags */
    uint32_t counter_key;  /* of a length that is drawn before it, or 0 */
    /* It may have `room + room_per_size * size` items. */
    double room;
    double room_per_size;
    qn_field_room fields[QN_FOLLOWING_FIELDS]; /* of items that are structs */
    qn_alphabet alphabet;                      /* of a text */
    QN_VEC(uint32_t) items;                    /* of any other: some nodes in the space's `stock` */
} qn_drawn_sequence;

/* All zeros is empty. */
typedef struct qn_space {
    QN_VEC(qn_drawn_sequence) sequences;
    qn_tree frame; /* a pattern whose sequences are empty */
    qn_tree stock;
    uint64_t model_size; /* of the cases that it was learnt from */
    uint64_t max_size;
} qn_space;

/* The executor may be given cases that fail; it is its business to note that. */
void qn_space_learn(qn_space *space, qn_executor *executor, uint64_t max_size, uint64_t seed);
void qn_space_release(qn_space *space);

/* The sequence that a node of a pattern or of a record is, or NULL. */
qn_drawn_sequence *qn_sequence_at(const qn_space *space, const qn_tree *tree, uint32_t node);
/* Whether sizes are measured in bytes. */
bool qn_space_is_text(const qn_space *space);

/* Appends a level of a recursion to a tree: the branch at `node`, with its subtrees cut to leaves
 * and the one at `slot` marked. */
void qn_add_level(qn_tree *to, const qn_tree *from, uint32_t node, uint32_t slot);

/* pumps.c. For the texts of languages, it runs some cases and some samples to learn their pumps. */
void qn_learn_pumps(qn_space *space, qn_executor *executor, const qn_texts *samples);

/* alphabet.c */

/* Call this once the spellings are there. */
void qn_alphabet_index(qn_alphabet *alphabet);
/* NULL for a symbol that it does not have. */
const qn_text *qn_spelling_of(const qn_alphabet *alphabet, int64_t symbol);
/* Appends the symbols that spell some bytes, longest first. Returns how many bytes it had to skip.
 */
size_t qn_read_symbols(const qn_alphabet *alphabet, const char *bytes, size_t len,
                       qn_symbols *symbols);
/* Adds some bytes as a sample or a word. Returns whether they fitted whole. */
bool qn_add_phrase(const qn_alphabet *alphabet, qn_phrases *phrases, const char *bytes, size_t len);
void qn_alphabet_release(qn_alphabet *alphabet);

#endif
