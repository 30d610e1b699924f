/* Verdicts: each ends the running case.
 *
 * A property written in C is left by longjmp, so release what it owns with qn_defer. One written in
 * C++ is left by an exception, which runs destructors and must not meet a noexcept function. In
 * another thread of the case, a verdict is recorded and the thread goes on. */
#ifndef QUENCH_VERDICT_H
#define QUENCH_VERDICT_H

#include <quench/base.h>

QN_BEGIN_DECLS_

/* Fails the case unless the condition holds. */
#define QN_ASSERT(...) \
    ((__VA_ARGS__) ? (void)0 : qn_fail_(__FILE__, __LINE__, "%s is false", #__VA_ARGS__))
/* The same, with a message in the manner of printf. */
#define QN_ASSERTF(condition, ...) \
    ((condition) ? (void)0 : qn_fail_(__FILE__, __LINE__, __VA_ARGS__))

/* These evaluate each side once and print both. Numbers compare by value whatever their signs and
 * types, strings by their text, and other pointers by address. */
#define QN_ASSERT_EQ(left, right) QN_COMPARE_(left, right, #left, "==", #right, QN_EQUAL_)
#define QN_ASSERT_NE(left, right) QN_COMPARE_(left, right, #left, "!=", #right, ~QN_EQUAL_)
#define QN_ASSERT_LT(left, right) QN_COMPARE_(left, right, #left, "<", #right, QN_LESS_)
#define QN_ASSERT_LE(left, right) \
    QN_COMPARE_(left, right, #left, "<=", #right, QN_LESS_ | QN_EQUAL_)
#define QN_ASSERT_GT(left, right) QN_COMPARE_(left, right, #left, ">", #right, QN_MORE_)
#define QN_ASSERT_GE(left, right) \
    QN_COMPARE_(left, right, #left, ">=", #right, QN_MORE_ | QN_EQUAL_)

/* Discards the case unless the condition holds. A property whose cases are nearly all discarded
 * gives up. */
#define qn_assume(...) ((__VA_ARGS__) ? (void)0 : qn_discard_(__FILE__, __LINE__, #__VA_ARGS__))

/* These discard it too, and tell a search by how much the case fell short. That leads it to the
 * valid cases, and along their edge. */
#define QN_ASSUME_EQ(left, right) QN_ASSUME_(left, right, #left " == " #right, QN_EQUAL_)
#define QN_ASSUME_NE(left, right) QN_ASSUME_(left, right, #left " != " #right, ~QN_EQUAL_)
#define QN_ASSUME_LT(left, right) QN_ASSUME_(left, right, #left " < " #right, QN_LESS_)
#define QN_ASSUME_LE(left, right) QN_ASSUME_(left, right, #left " <= " #right, QN_LESS_ | QN_EQUAL_)
#define QN_ASSUME_GT(left, right) QN_ASSUME_(left, right, #left " > " #right, QN_MORE_)
#define QN_ASSUME_GE(left, right) QN_ASSUME_(left, right, #left " >= " #right, QN_MORE_ | QN_EQUAL_)

/* In QN_EXISTS: this case is what the search was looking for. */
#define qn_found() qn_found_(__FILE__, __LINE__)

/* These return only when they are called outside a case's own thread. */
#ifdef __clang_analyzer__
#define QN_LEAVES_ __attribute__((analyzer_noreturn))
#else
#define QN_LEAVES_
#endif
QN_API_ void qn_fail_(const char *file, int line, const char *format, ...)
    QN_PRINTF_(3, 4) QN_LEAVES_;
QN_API_ void qn_fail_later_(const char *file, int line, const char *message);
QN_API_ void qn_discard_(const char *file, int line, const char *condition) QN_LEAVES_;
QN_API_ void qn_found_(const char *file, int line) QN_LEAVES_;

enum {
    QN_LESS_ = 1,
    QN_EQUAL_ = 2,
    QN_MORE_ = 4,
    QN_UNORDERED_ = 8
};

typedef enum qn_operand_kind_ {
    QN_OPERAND_SIGNED_,
    QN_OPERAND_UNSIGNED_,
    QN_OPERAND_REAL_,
    QN_OPERAND_STRING_,
    QN_OPERAND_POINTER_
} qn_operand_kind_;

typedef struct qn_operand_ {
    qn_operand_kind_ kind;
    union {
        int64_t as_signed;
        uint64_t as_unsigned;
        double as_real;
        const char *as_string;
        const void *as_pointer;
    } value;
    double rest; /* of a long double; to hold one would draw a note from gcc at every call */
} qn_operand_;

#define QN_DEFINE_OPERAND_(name, type, operand_kind)             \
    static inline qn_operand_ qn_##name##_operand_(type value) { \
        qn_operand_ operand = {operand_kind, {0}, 0};            \
        operand.value.as_##name = value;                         \
        return operand;                                          \
    }
QN_DEFINE_OPERAND_(signed, int64_t, QN_OPERAND_SIGNED_)
QN_DEFINE_OPERAND_(unsigned, uint64_t, QN_OPERAND_UNSIGNED_)
QN_DEFINE_OPERAND_(string, const char *, QN_OPERAND_STRING_)
QN_DEFINE_OPERAND_(pointer, const void *, QN_OPERAND_POINTER_)

static inline qn_operand_ qn_real_operand_(long double value) {
    qn_operand_ operand = {QN_OPERAND_REAL_, {0}, 0};
    operand.value.as_real = (double)value;
    operand.rest =
        __builtin_isfinite(operand.value.as_real) ? (double)(value - operand.value.as_real) : 0;
    return operand;
}

#define QN_COMPARE_(left, right, left_text, relation, right_text, orders) \
    (QN_CHECK_OPERANDS_(left, right),                                     \
     qn_compare_(QN_OPERAND_(left), QN_OPERAND_(right), orders, relation, \
                 left_text " " relation " " right_text, __FILE__, __LINE__))
QN_API_ void qn_compare_(qn_operand_ left, qn_operand_ right, int orders, const char *relation,
                         const char *text, const char *file, int line);
#define QN_ASSUME_(left, right, text, orders) \
    qn_assume_order_(QN_OPERAND_(left), QN_OPERAND_(right), orders, text, __FILE__, __LINE__)
QN_API_ void qn_assume_order_(qn_operand_ left, qn_operand_ right, int orders, const char *text,
                              const char *file, int line);

QN_END_DECLS_

#ifdef __cplusplus

#define QN_OPERAND_(value) qn_operand_of_(value)
#define QN_CHECK_OPERANDS_(left, right) (void)0
template <typename T> qn_operand_ qn_operand_of_(T value) {
    if constexpr (std::is_floating_point_v<T>) {
        return qn_real_operand_(static_cast<long double>(value));
    } else if constexpr (std::is_unsigned_v<T>) {
        return qn_unsigned_operand_(value);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        return qn_signed_operand_(static_cast<int64_t>(value));
    } else if constexpr (std::is_same_v<T, char *> || std::is_same_v<T, const char *>) {
        return qn_string_operand_(value);
    } else {
        static_assert(std::is_pointer_v<T> || std::is_null_pointer_v<T>,
                      "to compare strings, containers and other objects, include quench/cxx.h");
        return qn_pointer_operand_(value);
    }
}

#else

/* clang-format off */
/* Classes 12 and 13 are those of structs and unions. */
#define QN_IS_SCALAR_(value) (__builtin_classify_type(value) / 2 != 6)
#define QN_OPERAND_(value) QN_SCALAR_OPERAND_(__builtin_choose_expr(QN_IS_SCALAR_(value), (value), 0))
#define QN_CHECK_OPERANDS_(left, right) __extension__({ \
    _Static_assert(QN_IS_SCALAR_(left) + QN_IS_SCALAR_(right) == 2, \
                   "QN_ASSERT_EQ and its kin cannot compare structs or unions; compare their members"); })
/* The conditional promotes small integers and bit-fields. */
#define QN_SCALAR_OPERAND_(value) \
    _Generic(1 ? (value) : 0, \
        int: qn_signed_operand_, long: qn_signed_operand_, long long: qn_signed_operand_, \
        unsigned: qn_unsigned_operand_, unsigned long: qn_unsigned_operand_, \
        unsigned long long: qn_unsigned_operand_, \
        float: qn_real_operand_, double: qn_real_operand_, long double: qn_real_operand_, \
        char *: qn_string_operand_, const char *: qn_string_operand_, \
        default: qn_pointer_operand_)(value)
/* clang-format on */

#endif

#endif
