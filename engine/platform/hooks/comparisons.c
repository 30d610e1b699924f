/* What code calls that is built with gcc's -fsanitize-coverage=trace-cmp, or with clang's
 * -fsanitize=fuzzer-no-link; and what a sanitizer calls for libc's comparisons. */
#include "platform/hooks/counters.h"
#include "platform/hooks/hooks.h"

#include <dlfcn.h>

#define CALLER __builtin_return_address(0)
#define HOT QN_NOT_TRACED __attribute__((always_inline)) static inline

enum {
    /* Past so many runs of one place in a case, only every power of two is looked at. */
    WATCHED_RUNS = 32,
    /* To be as near as ever is news in one case of so many, so that a search can cross a plateau.
     */
    CASES_PER_TIE = 4
};

const bool qn_notes_comparisons = true;
/* So that one name brings all the hooks, even where another library has stubs for them. */
__attribute__((used)) static const bool *const wanted = &qn_has_block_hooks;

/* Most cases note nothing, and then a hook is to do no more than ask this. */
HOT bool is_noting(void) {
    if (qn_counters_.comparisons == NULL && __builtin_expect(!qn_hooks_.has_guidance, 0)) {
        qn_hooks_.has_guidance = true;
    }
    return qn_counters_.comparisons != NULL;
}

/* One loop or one call often compares the input with all of a format's keywords, so to match
 * another reaches no new block. It is news all the same. */
HOT void note_word(qn_comparisons *table, qn_compared *place, uint32_t word) {
    uint8_t *has_matched =
        &table->has_matched_word[(word + (uint32_t)(place - table->slots)) * 0x9E3779B1U >> 16];
    if (!*has_matched) {
        *has_matched = true;
        place->new_word = word;
    }
}

/* NULL if this run of the comparison is not to be noted. `word` stands for what is equal, if that
 * may be a keyword; or it is one letter of that; or 0. */
HOT qn_compared *visit(const void *caller, bool is_equal, uint32_t word) {
    qn_comparisons *table = qn_counters_.comparisons;
    const uintptr_t address = (uintptr_t)caller;
    uint16_t slot = (uint16_t)(address / 4 % QN_COMPARISON_SLOTS);
    while (table->slots[slot].address != address && table->slots[slot].address != 0) {
        slot = (uint16_t)((slot + 1) % QN_COMPARISON_SLOTS);
    }
    qn_compared *place = &table->slots[slot];
    if (place->turn != table->turn) {
        if (place->address == 0 && table->count == QN_COMPARISON_PLACES) {
            return NULL;
        }
        if (place->address == 0) {
            place->address = address;
            table->all[table->count++] = slot;
        }
        place->turn = table->turn;
        place->runs = place->new_word = 0;
        table->recent[table->recent_count++] = slot;
    }
    const bool is_letter = is_equal && word <= UINT8_MAX;
    if (is_equal && word != 0) {
        note_word(table, place, is_letter ? word | (uint32_t)place->last_letter << 8 : word);
    }
    place->last_letter = is_letter ? (uint8_t)word : 0;
    if (is_equal) {
        place->has_matched = true;
        return NULL;
    }
    const uint32_t runs = ++place->runs;
    return runs <= WATCHED_RUNS || (runs & (runs - 1)) == 0 ? place : NULL;
}

/* Bits that are as good as random, and the same whenever the search is. */
HOT uint32_t luck_of(const qn_compared *place) {
    return (uint32_t)((place->turn * UINT64_C(0x9E3779B97F4A7C15) + place->runs) *
                          UINT64_C(0xBF58476D1CE4E5B9) >>
                      32);
}

/* Each run of a case is about as likely as any other to be the one that is kept. */
HOT bool is_kept(const qn_compared *place) {
    return (uint64_t)luck_of(place) * (place->runs < WATCHED_RUNS ? place->runs : 4) >> 32 == 0;
}

HOT void come_near(qn_compared *place, int which, int nearness) {
    const bool counts_tie = place->turn % CASES_PER_TIE == 0;
    if (nearness + counts_tie > place->nearness[which] && !place->has_matched) {
        place->nearness[which] = (uint8_t)nearness;
        place->has_news = true;
    }
}

HOT void keep_numbers(qn_compared *place, qn_compared_kind kind, uint64_t a, uint64_t b,
                      uint8_t size, bool is_constant) {
    place->kind = (uint8_t)kind;
    place->is_constant = is_constant;
    place->lens[0] = place->lens[1] = size;
    place->operands[0].integer = a;
    place->operands[1].integer = b;
}

QN_NOT_TRACED __attribute__((noinline)) static void note_numbers(uint64_t a, uint64_t b,
                                                                 const void *caller,
                                                                 qn_compared_kind kind,
                                                                 uint8_t size, bool is_constant) {
    qn_compared *place = visit(
        caller, a == b, !is_constant && (a | ' ') - 'a' < 26 && size < sizeof a ? (uint32_t)a : 0);
    if (place == NULL) {
        return;
    }
    if (!place->has_matched && size > 1) {
        come_near(place, 0, QN_EQUAL_NEARNESS - __builtin_popcountll(a ^ b));
        come_near(place, 1, __builtin_clzll(a > b ? a - b : b - a));
    }
    if (is_kept(place)) {
        keep_numbers(place, kind, a, b, size, is_constant);
    }
}

HOT uint8_t len_of(const volatile uint8_t *bytes, size_t most, bool is_text) {
    uint8_t len = 0;
    while (len < most && len < QN_OPERAND_BYTES && !(is_text && bytes[len] == '\0')) {
        len++;
    }
    return len;
}

QN_NOT_TRACED void qn_note_compared_bytes(const void *caller, const void *a, size_t most_a,
                                          const void *b, size_t most_b, bool is_text) {
    if (qn_counters_.comparisons == NULL) {
        return;
    }
    const volatile uint8_t *sides[] = {a, b};
    const uint8_t lens[] = {len_of(a, most_a, is_text), len_of(b, most_b, is_text)};
    uint8_t same = 0;
    uint32_t word = 0;
    while (same < lens[0] && same < lens[1] && sides[0][same] == sides[1][same]) {
        word = 131 * word + sides[0][same++];
    }
    qn_compared *place = visit(caller, same == lens[0] && same == lens[1], word | 1U << 31);
    if (place == NULL) {
        return;
    }
    come_near(place, 0, same);
    for (int side = 0; side < 2 && is_kept(place); side++) {
        place->kind = QN_COMPARED_BYTES;
        place->is_constant = most_a == 0;
        place->lens[side] = lens[side];
        for (uint8_t i = 0; i < lens[side]; i++) {
            place->operands[side].bytes[i] = sides[side][i];
        }
    }
}

/* NOLINTBEGIN: the names and the types are the compilers' */
#define HOOK QN_API_ QN_NOT_TRACED void
#define UNUSED __attribute__((unused))

#define COMPARE_INTEGERS(size, type)                                                 \
    HOOK __sanitizer_cov_trace_cmp##size(type a, type b) {                           \
        if (is_noting()) {                                                           \
            note_numbers(a, b, CALLER, QN_COMPARED_INTEGERS, size, false);           \
        }                                                                            \
    }                                                                                \
    HOOK __sanitizer_cov_trace_const_cmp##size(type constant, type value) {          \
        if (is_noting()) {                                                           \
            note_numbers(value, constant, CALLER, QN_COMPARED_INTEGERS, size, true); \
        }                                                                            \
    }

COMPARE_INTEGERS(1, uint8_t)
COMPARE_INTEGERS(2, uint16_t)
COMPARE_INTEGERS(4, uint32_t)
COMPARE_INTEGERS(8, uint64_t)

HOT void note_reals(const void *caller, double a, double b) {
    if (is_noting()) {
        note_numbers((qn_operand){.real = a}.integer, (qn_operand){.real = b}.integer, caller,
                     QN_COMPARED_REALS, sizeof a, false);
    }
}

HOOK __sanitizer_cov_trace_cmpf(float a, float b) {
    note_reals(CALLER, a, b);
}

HOOK __sanitizer_cov_trace_cmpd(double a, double b) {
    note_reals(CALLER, a, b);
}

/* `cases` has their count, the value's bits, and then the cases. */
HOOK __sanitizer_cov_trace_switch(uint64_t value, uint64_t *cases) {
    qn_compared *place = is_noting() ? visit(CALLER, false, 0) : NULL;
    if (place != NULL && cases[0] > 0 && is_kept(place)) {
        keep_numbers(place, QN_COMPARED_INTEGERS, value, cases[2 + luck_of(place) % cases[0]],
                     (uint8_t)((cases[1] + 7) / 8), true);
    }
}

HOOK __sanitizer_cov_trace_pc_indir(UNUSED uintptr_t callee) {
}

HOOK __sanitizer_cov_trace_div4(UNUSED uint32_t divisor) {
}

HOOK __sanitizer_cov_trace_div8(UNUSED uint64_t divisor) {
}

HOOK __sanitizer_cov_trace_gep(UNUSED uintptr_t index) {
}

/* With 0 here, the code that clang adds never has a lower frame to note. */
QN_API_
__attribute__((weak, tls_model("initial-exec"))) _Thread_local uintptr_t __sancov_lowest_stack;

/* Counters are read after the case, which may have closed their library. */
QN_NOT_TRACED static void keep_loaded(const void *address) {
    Dl_info library;
    if (dladdr(address, &library) != 0) {
        dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
        dlerror(); /* the program itself is no library */
    }
}

/* Each module calls these as it is loaded, and may do so several times. */
HOOK __sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *end) {
    size_t at = 0;
    while (at < qn_hooks_.region_count && qn_hooks_.regions[at].counters != start) {
        at++;
    }
    if (at == qn_hooks_.region_count && at < QN_COUNTER_REGIONS && start < end) {
        qn_hooks_.regions[qn_hooks_.region_count++] =
            (qn_counter_region){start, (size_t)(end - start), NULL};
        qn_hooks_.has_guidance = true;
        keep_loaded(start);
    }
}

HOOK __sanitizer_cov_bool_flag_init(bool *start, bool *end) {
    __sanitizer_cov_8bit_counters_init((uint8_t *)start, (uint8_t *)end);
}

HOOK __sanitizer_cov_pcs_init(const uintptr_t *start, const uintptr_t *end) {
    qn_counter_region *last =
        qn_hooks_.regions + qn_hooks_.region_count - (qn_hooks_.region_count > 0);
    if (last->places == NULL && (size_t)(end - start) == 2 * last->count) {
        last->places = start;
    }
}

HOOK __sanitizer_weak_hook_memcmp(void *caller, const void *a, const void *b, size_t len,
                                  UNUSED int result) {
    qn_note_compared_bytes(caller, a, len, b, len, false);
}

HOOK __sanitizer_weak_hook_memmem(void *caller, const void *bytes, UNUSED size_t len,
                                  const void *part, size_t part_len, UNUSED void *result) {
    qn_note_compared_bytes(caller, bytes, 0, part, part_len, false);
}

#define COMPARE_TEXTS(whole, start, part)                                                       \
    HOOK __sanitizer_weak_hook_##whole(void *caller, const char *a, const char *b,              \
                                       UNUSED int result) {                                     \
        qn_note_compared_bytes(caller, a, SIZE_MAX, b, SIZE_MAX, true);                         \
    }                                                                                           \
    HOOK __sanitizer_weak_hook_##start(void *caller, const char *a, const char *b, size_t most, \
                                       UNUSED int result) {                                     \
        qn_note_compared_bytes(caller, a, most, b, most, true);                                 \
    }                                                                                           \
    HOOK __sanitizer_weak_hook_##part(void *caller, const char *text, const char *wanted,       \
                                      UNUSED char *result) {                                    \
        qn_note_compared_bytes(caller, text, 0, wanted, SIZE_MAX, true);                        \
    }

COMPARE_TEXTS(strcmp, strncmp, strstr)
COMPARE_TEXTS(strcasecmp, strncasecmp, strcasestr)
/* NOLINTEND: the names and the types are the compilers' */
