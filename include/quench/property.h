/* Declaring properties. Each macro takes a name and any fields of qn_options, and then a body:
 *
 *     QN_FORALL_TARGETED(sort_stays_fast, .steps = 2000) {
 *         ...
 *     }
 *
 * qn_main runs every property that is linked into the program. */
#ifndef QUENCH_PROPERTY_H
#define QUENCH_PROPERTY_H

#include <quench/checks.h>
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
 * empty arguments, so that it has the length that QN_ASSIGN_ takes, which has room for every field.
 */
/* clang-format off */
#define QN_NO_OPTIONS_ ,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,, ,
#define QN_ASSIGN_(to, \
    a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, \
    a15, a16, a17, a18, a19, a20, a21, a22, a23, a24, a25, a26, a27, a28, \
    a29, a30, a31, a32, a33, a34, a35, a36, a37, a38, a39, a40, one_more, ...) \
    (void)(to a1); (void)(to a2); (void)(to a3); (void)(to a4); (void)(to a5); \
    (void)(to a6); (void)(to a7); (void)(to a8); (void)(to a9); (void)(to a10); \
    (void)(to a11); (void)(to a12); (void)(to a13); (void)(to a14); (void)(to a15); \
    (void)(to a16); (void)(to a17); (void)(to a18); (void)(to a19); (void)(to a20); \
    (void)(to a21); (void)(to a22); (void)(to a23); (void)(to a24); (void)(to a25); \
    (void)(to a26); (void)(to a27); (void)(to a28); (void)(to a29); (void)(to a30); \
    (void)(to a31); (void)(to a32); (void)(to a33); (void)(to a34); (void)(to a35); \
    (void)(to a36); (void)(to a37); (void)(to a38); (void)(to a39); (void)(to a40); \
    QN_STATIC_ASSERT_(sizeof #one_more == 1, "a property takes at most 40 options")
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
