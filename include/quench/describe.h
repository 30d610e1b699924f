/* Descriptions: test every kind of input. docs/descriptions.md has the formulas, and an example.
 *
 *     QN_GEN(ints, qn_with_description(qn_int(-99, 99), traits(), describe, rules, NULL, NULL));
 *
 *     QN_FORALL_DESCRIBED(holds, .described = ints) {
 *         QN_DRAW(int, x, ints());
 *     }
 */
#ifndef QUENCH_DESCRIBE_H
#define QUENCH_DESCRIBE_H

#include <quench/gen.h>
#include <quench/property.h>

QN_BEGIN_DECLS_

/* Fills in a description, which starts as zeros. */
typedef void qn_describe_fn(void *description, const void *value, void *user);
/* A generator of values that have this description; or NULL, to have them searched for. */
typedef const qn_gen *qn_generator_for_fn(const void *description, void *user);

#define QN_MAX_ATTRIBUTES 1000

/* The values of `gen`, each of which has a description.
 *
 * `attributes` is a generator of the description's type, made of QN_STRUCT, QN_UNION, qn_bool and
 * QN_ENUM. `rules` are formulas, separated by semicolons, that every valid description meets. They
 * and `generator_for` may be NULL. */
QN_API_ const qn_gen *qn_with_description(const qn_gen *gen, const qn_gen *attributes,
                                          qn_describe_fn *describe, const char *rules,
                                          qn_generator_for_fn *generator_for, void *user);

/* Holds for each valid description of `.described`, which is a QN_GEN of such a generator. The
 * body's first draw from it has that description. With a target, each gets a search of its own. */
#define QN_FORALL_DESCRIBED(...) QN_PROPERTY_(QN_KIND_DESCRIBED_, __VA_ARGS__, QN_NO_OPTIONS_)

QN_END_DECLS_

#endif
