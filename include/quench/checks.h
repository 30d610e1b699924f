/* The check of a draw's type when it is compiled. Nothing here is for use by itself.
 *
 * All generators have one C type, so this goes by how the expression begins. What it does not know
 * is checked when the draw runs. */
#ifndef QUENCH_CHECKS_H
#define QUENCH_CHECKS_H

#include <quench/base.h>

/* A type as one number, which is 0 if it is not known. */
#define QN_CODE_(kind, size) (((int)(kind) + 1) * 100 + (int)((size) < 99 ? (size) : 99))
#define QN_CODE_OF_(lvalue) QN_CODE_(QN_KIND_OF_(lvalue), sizeof(__typeof__(lvalue)))

/* clang-format off */
#define QN_BEGINS_(text, call) (__builtin_strncmp(text, call "(", sizeof(call)) == 0)
#define QN_ROW_(text, call, kind, size) QN_BEGINS_(text, call) * QN_CODE_(QN_TYPE_##kind, size)
#define QN_GIVEN_BY_(in, text) ( \
    QN_ROW_(text, in "qn_bool", BOOL, sizeof(bool)) + \
    QN_ROW_(text, in "qn_int", SIGNED, sizeof(int)) + \
    QN_ROW_(text, in "qn_linear", SIGNED, sizeof(int)) + \
    QN_ROW_(text, in "qn_i8", SIGNED, 1) + QN_ROW_(text, in "qn_u8", UNSIGNED, 1) + \
    QN_ROW_(text, in "qn_i16", SIGNED, 2) + QN_ROW_(text, in "qn_u16", UNSIGNED, 2) + \
    QN_ROW_(text, in "qn_i32", SIGNED, 4) + QN_ROW_(text, in "qn_u32", UNSIGNED, 4) + \
    QN_ROW_(text, in "qn_i64", SIGNED, 8) + QN_ROW_(text, in "qn_u64", UNSIGNED, 8) + \
    QN_ROW_(text, in "qn_float", REAL, sizeof(float)) + \
    QN_ROW_(text, in "qn_double", REAL, sizeof(double)) + \
    QN_ROW_(text, in "qn_any_double", REAL, sizeof(double)) + \
    QN_ROW_(text, in "qn_string", POINTER, sizeof(char *)) + \
    QN_ROW_(text, in "qn_string_of", POINTER, sizeof(char *)) + \
    QN_ROW_(text, in "qn_utf8", POINTER, sizeof(char *)) + \
    QN_ROW_(text, in "qn_tokens", POINTER, sizeof(char *)) + \
    QN_ROW_(text, in "qn_regex", POINTER, sizeof(char *)) + \
    QN_ROW_(text, in "qn_list", AGGREGATE, sizeof(char *) + sizeof(size_t)) + \
    QN_ROW_(text, in "qn_bytes", AGGREGATE, sizeof(char *) + sizeof(size_t)))
/* It is -1 for what gives no list. */
#define QN_ITEMS_GIVEN_BY_(text) ( \
    QN_GIVEN_BY_("qn_list(", text) + QN_ROW_(text, "qn_bytes", UNSIGNED, 1) + \
    QN_ROW_(text, "qn_permutation", SIGNED, sizeof(int)) - \
    (QN_GIVEN_BY_("", text) > QN_CODE_(QN_TYPE_AGGREGATE, 99)))

#ifdef __cplusplus
#define QN_STATIC_ASSERT_ static_assert
#else
#define QN_STATIC_ASSERT_ __extension__ _Static_assert
#endif

#ifdef __clang_analyzer__ /* which it would only slow down */
#define QN_CHECK_DRAW_(...) (void)0
#else
#define QN_CHECK_DRAW_(declared, given, declaration, text) \
    do { \
        __extension__ enum { qn_declared_ = (declared), qn_given_ = (given) }; \
        enum { qn_type_fits_its_generator_ = (qn_declared_ == 0) | (qn_given_ == 0) | (qn_declared_ == qn_given_) | \
            (qn_declared_ == QN_CODE_(QN_TYPE_INTEGER, qn_given_ % 100)) * \
            ((qn_given_ / 100 == QN_TYPE_SIGNED + 1) | (qn_given_ / 100 == QN_TYPE_UNSIGNED + 1)) }; \
        QN_STATIC_ASSERT_(qn_type_fits_its_generator_ != 0, declaration ", which is not what " text " gives"); \
    } while (0)
#endif
/* clang-format on */

#endif
