/* Memory that is handed out piece by piece and taken back at once. An arena that has held its
 * largest load never allocates again. Under AddressSanitizer, the bytes round each piece are
 * poisoned. */
#ifndef QN_BASE_ARENA_H
#define QN_BASE_ARENA_H

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zeros is an empty arena. */
typedef struct qn_arena {
    char *next;
    struct qn_chunk *_Atomic newest;
    /* For the inline paths. Under AddressSanitizer both stay 0. */
    size_t quick_room;
    char *quick_start; /* of the only chunk */
} qn_arena;

static inline size_t qn_arena_rounded(size_t bytes) {
    return (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
}

void *qn_arena_take_slowly(qn_arena *arena, size_t bytes);

/* Memory that is not zeroed, or NULL if that much cannot be had. */
static inline void *qn_arena_take(qn_arena *arena, size_t bytes) {
    if (bytes >= arena->quick_room) {
        return qn_arena_take_slowly(arena, bytes);
    }
    char *piece = arena->next;
    arena->next += qn_arena_rounded(bytes);
    arena->quick_room -= qn_arena_rounded(bytes);
    return piece;
}

/* A copy of a few bytes, or of a string. These cannot fail. */
void *qn_arena_copy(qn_arena *arena, const void *bytes, size_t len);
char *qn_arena_copy_string(qn_arena *arena, const char *string);

/* Whether an address is in the arena's memory. It may be asked while another thread takes. */
bool qn_arena_owns(const qn_arena *arena, const void *address);

/* A quick test for the same, which may miss. Only the arena's own thread may ask. */
static inline bool qn_arena_surely_owns(const qn_arena *arena, const void *address) {
    return arena->quick_start != NULL && (uintptr_t)address - (uintptr_t)arena->quick_start <
                                             (size_t)(arena->next - arena->quick_start);
}

void qn_arena_reset_slowly(qn_arena *arena);

static inline void qn_arena_reset(qn_arena *arena) {
    if (arena->quick_start == NULL) {
        qn_arena_reset_slowly(arena);
        return;
    }
    arena->quick_room += (size_t)(arena->next - arena->quick_start);
    arena->next = arena->quick_start;
}

void qn_arena_release(qn_arena *arena);

#endif
