/* Generated functions:
 *
 *     QN_DRAW(qn_fn *, f, qn_function(qn_int(0, 99), qn_bool()));
 *     bool is_kept = QN_CALL(bool, f, 42);
 *
 * One is pure, and is printed, shrunk, saved and searched as the table of the calls that were made:
 * [42 -> true, _ -> false]. It lives until its case ends. */
#ifndef QUENCH_FUNCTION_H
#define QUENCH_FUNCTION_H

#include <quench/gen.h>

QN_BEGIN_DECLS_

typedef struct qn_fn qn_fn;

/* A `qn_fn *`. `argument` must be able to turn a value back into choices, as for a neighbor; it is
 * a struct for several arguments, or NULL for none. An argument outside its domain gets the default
 * result. A result cannot contain a function. */
QN_API_ const qn_gen *qn_function(const qn_gen *argument, const qn_gen *result);

/* The result of a call. `fn` may be the `void *` context of a callback. What a result points at is
 * shared by the calls with that argument, so leave it as it is. */
#define QN_CALL(result_type, fn, ...)                                                   \
    (*(__typeof__(result_type) const *)qn_call((qn_fn *)(fn), QN_TYPE_OF_(__VA_ARGS__), \
                                               QN_ADDRESS_OF_(__VA_ARGS__), QN_TYPE(result_type)))
/* For a function with no argument. */
#define QN_CALL_VOID(result_type, fn)                                              \
    (*(__typeof__(result_type) const *)qn_call((qn_fn *)(fn), QN_TYPE(char), NULL, \
                                               QN_TYPE(result_type)))

/* What those call. It returns the result's address. */
QN_API_ const void *qn_call(qn_fn *fn, qn_type argument_type, const void *argument,
                            qn_type result_type);

QN_END_DECLS_

#endif
