/* Declaring properties. Each macro takes a name and any fields of qn_options, and then a body:
 *
 *     QN_FORALL_TARGETED(sort_stays_fast, .steps = 2000) {
 *         ...
 *     }
 *
 * qn_main runs every property that is linked into the program. */
#ifndef QUENCH_PROPERTY_H
#define QUENCH_PROPERTY_H

#include <quench/options.h>
#include <quench/verdict.h>

QN_BEGIN_DECLS_

/* Holds for `.tests` random cases. */
#define QN_FORALL(...) QN_PROPERTY_(QN_KIND_FORALL_, __VA_ARGS__, QN_NO_OPTIONS_)
/* Holds for all that a search of `.steps` cases, led by qn_maximize or qn_minimize, can find. */
#define QN_FORALL_TARGETED(...) QN_PROPERTY_(QN_KIND_TARGETED_, __VA_ARGS__, QN_NO_OPTIONS_)
/* Passes when a search reaches qn_found(). A target is optional, and helps. */
#define QN_EXISTS(...) QN_PROPERTY_(QN_KIND_EXISTS_, __VA_ARGS__, QN_NO_OPTIONS_)

typedef enum qn_property_kind_ {
    QN_KIND_FORALL_,
    QN_KIND_TARGETED_,
    QN_KIND_EXISTS_,
    QN_KIND_INFERRED_, /* for qn_run */
    QN_KIND_DESCRIBED_
} qn_property_kind_;

/* How a body is called and left in a language other than C. */
typedef struct qn_language_ {
    void (*call)(void (*body)(void *user), void *user);
    void (*leave)(void);
} qn_language_;

QN_API_ void qn_declare_(qn_property_kind_ kind, const char *name, const char *file, int line,
                         void (*body)(void *user), const qn_language_ *language,
                         const qn_options *options, size_t options_size);
QN_API_ void qn_uncaught_(const char *what);

/* Options become assignments, since C++17 has no designated initializers. The list is padded with
 * assignments that change nothing, so that it has the length that QN_ASSIGN_ takes. */
#define QN_SAME_ .seed += 0
#define QN_SAME_4_ QN_SAME_, QN_SAME_, QN_SAME_, QN_SAME_
#define QN_NO_OPTIONS_ QN_SAME_4_, QN_SAME_4_, QN_SAME_4_, QN_SAME_4_, QN_SAME_4_, QN_SAME_
/* clang-format off */
#define QN_ASSIGN_(to, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, ...) \
    to a; to b; to c; to d; to e; to f; to g; to h; to i; to j; \
    to k; to l; to m; to n; to o; to p; to q; to r; to s; to t
/* clang-format on */

#define QN_PROPERTY_(kind, name, ...)                                                 \
    static void qn_body_##name##_(void *qn_user_);                                    \
    __attribute__((constructor)) static void qn_declare_##name##_(void) {             \
        static qn_options qn_options_;                                                \
        QN_ASSIGN_(qn_options_, __VA_ARGS__);                                         \
        qn_declare_(kind, #name, __FILE__, __LINE__, qn_body_##name##_, QN_LANGUAGE_, \
                    &qn_options_, sizeof qn_options_);                                \
    }                                                                                 \
    static void qn_body_##name##_(__attribute__((unused)) void *qn_user_)

QN_END_DECLS_

#ifdef __cpp_exceptions

#include <exception>

struct qn_verdict_exception_ {};

inline void qn_cxx_call_(void (*body)(void *user), void *user) {
    try {
        body(user);
    } catch (const qn_verdict_exception_ &) {
        /* The verdict is already recorded. */
    } catch (const std::exception &error) {
        qn_uncaught_(error.what());
    } catch (...) {
        qn_uncaught_("not a std::exception");
    }
}

inline void qn_cxx_leave_() {
    throw qn_verdict_exception_{};
}

inline constexpr qn_language_ qn_cxx_ = {qn_cxx_call_, qn_cxx_leave_};
#define QN_LANGUAGE_ (&qn_cxx_)

#else
#define QN_LANGUAGE_ NULL
#endif

#endif
