/* What a search pushes up or down.
 *
 * If a target is given twice in one case, the better value counts. A case that does not give it, or
 * gives NaN, ranks last. A search in which no case gives a number is an error. A utility may be
 * noisy, as a time is: that is detected, and gains are then measured again. */
#ifndef QUENCH_TARGET_H
#define QUENCH_TARGET_H

#include <quench/base.h>

QN_BEGIN_DECLS_

QN_API_ void qn_maximize(double utility);
QN_API_ void qn_minimize(double utility);

/* The most labels that one property may use. */
#define QN_MAX_LABELS 100000

/* Each label is searched for its own best case; they share the steps. The label is copied. An empty
 * one is the plain target. */
QN_API_ void qn_maximize_as(const char *label, double utility);
QN_API_ void qn_minimize_as(const char *label, double utility);

/* Says that the case has reached a state, such as a maze's cell or a protocol's step. A search
 * keeps a small case for each of up to a million states, and goes on from the new and the rare
 * ones. */
QN_API_ void qn_visit(uint64_t state);

QN_API_ void qn_notice_rounding_(void);

static inline double qn_utility_(long double exact) {
    const long double greatest_whole = 9007199254740992.0L;
    const double utility = (double)exact;
    if ((exact > greatest_whole || exact < -greatest_whole) &&
        (exact > utility || exact < utility)) {
        qn_notice_rounding_();
    }
    return utility;
}

/* A count is the usual utility: spare it the cast that -Wconversion would ask for. */
#define QN_UTILITY_(...) qn_utility_((long double)(__VA_ARGS__))
#define qn_maximize(...) qn_maximize(QN_UTILITY_(__VA_ARGS__))
#define qn_minimize(...) qn_minimize(QN_UTILITY_(__VA_ARGS__))
#define qn_maximize_as(label, ...) qn_maximize_as(label, QN_UTILITY_(__VA_ARGS__))
#define qn_minimize_as(label, ...) qn_minimize_as(label, QN_UTILITY_(__VA_ARGS__))
#define qn_visit(...) qn_visit((uint64_t)(__VA_ARGS__))

QN_END_DECLS_

#endif
