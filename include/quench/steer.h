/* Steering a search by hand. docs/steering.md says when that pays.
 *
 * All but qn_fixed need a generator that can turn a value back into choices. Every one can, except
 * QN_COMPOSE, QN_CUSTOM, QN_MAP without an inverse, and those that contain them; for these there is
 * qn_with_domain. */
#ifndef QUENCH_STEER_H
#define QUENCH_STEER_H

#include <quench/gen.h>

QN_BEGIN_DECLS_

/* Where and when a neighbor is called. */
typedef struct qn_step {
    size_t depth;       /* 1 at the top, and one more inside each list, struct or builder */
    double temperature; /* from 1 down to 0, whatever the schedule's units */
    uint64_t step;      /* of this search, from 0 */
} qn_step;

/* Edits a private deep copy of the current value in place, and may QN_DRAW. An output that the
 * generator could not give is never tested: it is counted and reported. */
typedef void qn_neighbor_fn(void *value, const qn_step *at, void *user);

/* Every value that a search tests is an output of the neighbor, at first from a random value; or
 * else a starting value. */
QN_API_ const qn_gen *qn_with_neighbor(const qn_gen *gen, qn_neighbor_fn *neighbor, void *user);
/* The neighbor is one move among the automatic ones, used as much as it earns. */
QN_API_ const qn_gen *qn_add_neighbor(const qn_gen *gen, qn_neighbor_fn *neighbor, void *user);

/* Adds an item at the end of a list, given by its address: QN_APPEND(path, RIGHT). The list may be
 * drawn, empty or your own; its items move to the case's memory. `list` is evaluated more than
 * once. */
#define QN_APPEND(list, ...)                                       \
    do {                                                           \
        __typeof__(*(list)->items) qn_item_ = __VA_ARGS__;         \
        qn_append_(list, &qn_item_, sizeof(__typeof__(qn_item_))); \
    } while (0)
QN_API_ void qn_append_(void *list, const void *item, size_t item_size);

/* The first cases use these values, in order, whatever the budget, and a search goes on from the
 * best. `values` is an array of the generator's type. It is copied, but what its values point at
 * must last as long as the generator does. */
QN_API_ const qn_gen *qn_starting_from(const qn_gen *gen, const void *values, size_t count);

/* The macro checks the array's type, unless that is void. */
typedef struct qn_unknown_ {
    char bytes[3];
} qn_unknown_;
QN_API_ const qn_gen *qn_starting_from_(qn_type type, const qn_gen *gen, const void *values,
                                        size_t count);
#ifndef __cplusplus
#define qn_starting_from(gen, ...) \
    qn_starting_from_(QN_ITEM_TYPE_(__builtin_choose_expr(1, __VA_ARGS__)), gen, __VA_ARGS__)
#define QN_ITEM_TYPE_(array) (qn_type) QN_TYPE_INIT_("another type", *QN_TYPED_(array))
/* clang-format off */
#define QN_TYPED_(array) _Generic((array), \
    void *: (qn_unknown_ *)0, const void *: (qn_unknown_ *)0, int: (qn_unknown_ *)0, default: (array))
/* clang-format on */
#endif

/* A value that is drawn once for each search, restarts included, and never moved. It does shrink.
 */
QN_API_ const qn_gen *qn_fixed(const qn_gen *gen);

QN_END_DECLS_

#ifdef __cplusplus
template <typename T, typename = std::enable_if_t<std::is_trivially_copyable_v<T>>>
const qn_gen *qn_starting_from(const qn_gen *gen, const T *values, size_t count) {
    return qn_starting_from_({"another type", sizeof(T), alignof(T), qn_kind_of_<T>()}, gen, values,
                             count);
}
#endif

#endif
