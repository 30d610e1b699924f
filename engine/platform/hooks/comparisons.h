/* What the code under test has compared, by the place of each comparison. */
#ifndef QN_PLATFORM_HOOKS_COMPARISONS_H
#define QN_PLATFORM_HOOKS_COMPARISONS_H

#include <quench/base.h>

enum {
    QN_COMPARISON_SLOTS = 1 << 15,
    /* Comparisons at further places are not noted. */
    QN_COMPARISON_PLACES = QN_COMPARISON_SLOTS / 2,
    QN_OPERAND_BYTES = 32,
    QN_WORD_HASHES = 1 << 16,
    /* By how many bits or bytes agree, and by the difference. */
    QN_NEARNESSES = 2,
    QN_EQUAL_NEARNESS = 64
};

typedef enum qn_compared_kind {
    QN_COMPARED_INTEGERS,
    QN_COMPARED_REALS,
    QN_COMPARED_BYTES
} qn_compared_kind;

typedef union qn_operand {
    uint64_t integer;
    double real;
    uint8_t bytes[QN_OPERAND_BYTES];
} qn_operand;

/* One place, and the operands of one of its runs in which they differed. */
typedef struct qn_compared {
    uintptr_t address; /* 0 in a free slot */
    uint32_t turn;     /* of the case that last came here */
    uint32_t runs;     /* in that case */
    uint8_t kind;
    bool is_constant; /* the second operand */
    bool has_matched; /* in any case */
    bool has_news;    /* in this case, it has come nearer than ever */
    uint8_t nearness[QN_NEARNESSES];
    uint8_t lens[2];
    uint8_t last_letter; /* that matched in its last run, or 0 */
    uint32_t new_word; /* the hash of a word that has matched here for the first time in this case;
                          or 0 */
    qn_operand operands[2];
} qn_compared;

/* All zeros is empty. */
typedef struct qn_comparisons {
    uint32_t turn; /* counts the cases */
    uint32_t recent_count;
    uint32_t count;
    uint16_t recent[QN_COMPARISON_PLACES]; /* the slots of the last case */
    uint16_t all[QN_COMPARISON_PLACES];
    uint8_t has_matched_word[QN_WORD_HASHES];
    qn_compared slots[QN_COMPARISON_SLOTS];
} qn_comparisons;

/* Referring to this makes the linker take comparisons.c, even where a sanitizer's runtime has
 * stand-ins for its functions that do nothing. */
extern const bool qn_notes_comparisons;

/* For libc's functions. Each side has at most so many bytes, and if `is_text` ends at a zero. */
__attribute__((weak)) void qn_note_compared_bytes(const void *caller, const void *a, size_t most_a,
                                                  const void *b, size_t most_b, bool is_text);

#endif
