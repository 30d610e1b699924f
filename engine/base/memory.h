/* The engine's own memory: allocation that cannot fail, and growing arrays. */
#ifndef QN_BASE_MEMORY_H
#define QN_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define QN_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define QN_MIN(a, b) ((a) < (b) ? (a) : (b))
#define QN_MAX(a, b) ((a) > (b) ? (a) : (b))
#define QN_SWAP(a, b)                          \
    do {                                       \
        const __typeof__(*(a)) swapped = *(a); \
        *(a) = *(b);                           \
        *(b) = swapped;                        \
    } while (0)

/* Returns what an allocator returned, and aborts if that is NULL. Sizes that a user picks are
 * checked before they get here, so this only happens when the host has no memory left. */
#define qn_allocated(...) qn_check_allocation((qn_begin_allocation(), (__VA_ARGS__)))
void qn_begin_allocation(void);
void *qn_check_allocation(void *memory) __attribute__((returns_nonnull));

/* While the engine allocates for itself, which a case must not make fail. */
extern _Thread_local volatile bool qn_is_allocating __attribute__((tls_model("initial-exec")));

/* If set, it is told of each block that passes through that function. */
extern void (*qn_on_own_block)(const void *block);

#define QN_NEW(type) ((type *)qn_allocated(calloc(1, sizeof(type))))

char *qn_copy_string(const char *string);

/* A growing array. All zeros is an empty one. The macros evaluate `vec` more than once. */
#define QN_VEC(type)     \
    struct {             \
        type *items;     \
        size_t len;      \
        size_t capacity; \
    }

void *qn_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

#define QN_ITEM_SIZE(vec) sizeof(__typeof__(*(vec)->items))

/* Makes room for `total` items. Afterwards `items` is never NULL. */
#define QN_RESERVE(vec, total)                                                                 \
    ((total) < (vec)->capacity ? (void)0                                                       \
                               : (void)((vec)->items = qn_grow((vec)->items, &(vec)->capacity, \
                                                               total, QN_ITEM_SIZE(vec))))

/* Adds one item, which is not initialized, and gives its address. */
#define QN_PUSH(vec) (QN_RESERVE(vec, (vec)->len + 1), &(vec)->items[(vec)->len++])

/* Adds `count` items from an array that is not the vector's own. */
#define QN_EXTEND(vec, array, count)                                             \
    do {                                                                         \
        const size_t added = (count);                                            \
        QN_RESERVE(vec, (vec)->len + added);                                     \
        if (added > 0) {                                                         \
            memcpy((vec)->items + (vec)->len, array, QN_ITEM_SIZE(vec) * added); \
        }                                                                        \
        (vec)->len += added;                                                     \
    } while (0)

#define QN_ASSIGN(vec, from)                        \
    do {                                            \
        (vec)->len = 0;                             \
        QN_EXTEND(vec, (from)->items, (from)->len); \
    } while (0)

#define QN_LAST(vec) (&(vec)->items[(vec)->len - 1])
/* Past the last item. C allows no offset from a null pointer, not even 0. */
#define QN_END(vec) ((vec)->len > 0 ? (vec)->items + (vec)->len : (vec)->items)

#define QN_RELEASE(vec) (free((vec)->items), (vec)->items = NULL, (vec)->len = (vec)->capacity = 0)

#endif
