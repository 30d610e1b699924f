/* The version, and what the other headers' macros are made of.
 *
 * In every header, a name that ends in an underscore is there for the macros: do not write it. */
#ifndef QUENCH_BASE_H
#define QUENCH_BASE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define QN_VERSION "0.3.0"

#define QN_API_ __attribute__((visibility("default")))
#define QN_PRINTF_(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))

/* What a C type holds, as far as a macro can tell. */
typedef enum qn_type_kind {
    QN_TYPE_AGGREGATE, /* a struct, a union or an array */
    QN_TYPE_BOOL,
    QN_TYPE_SIGNED,
    QN_TYPE_UNSIGNED,
    QN_TYPE_INTEGER, /* of either sign: plain char, or an enum */
    QN_TYPE_REAL,
    QN_TYPE_POINTER
} qn_type_kind;

/* A C type, as it is checked against a generator. QN_TYPE(int) makes one. */
typedef struct qn_type {
    const char *name;
    size_t size;
    size_t alignment;
    qn_type_kind kind;
} qn_type;

/* For expressions that are never evaluated. It has no definition. */
extern void *qn_nowhere_;

#define QN_TYPE_INIT_(name, lvalue) \
    { name, sizeof(__typeof__(lvalue)), __alignof__(__typeof__(lvalue)), QN_KIND_OF_(lvalue) }
#define QN_TYPE(type) QN_LITERAL_(qn_type) QN_TYPE_INIT_(#type, *(__typeof__(type) *)qn_nowhere_)
/* The type of a value, with arrays as pointers. */
#define QN_TYPE_OF_(...) \
    QN_LITERAL_(qn_type) QN_TYPE_INIT_(#__VA_ARGS__, *(QN_DECAYED_(__VA_ARGS__) *)qn_nowhere_)

#ifdef __cplusplus

#include <initializer_list>
#include <type_traits>

#define QN_BEGIN_DECLS_ extern "C" {
#define QN_END_DECLS_ }
#define QN_LITERAL_(type) type
#define QN_AS_RANGE_(item_type) \
    item_type *begin() const {  \
        return items;           \
    }                           \
    item_type *end() const {    \
        return items + len;     \
    }
#define QN_ARRAY_(type, ...) (std::initializer_list<type>{__VA_ARGS__})
#define QN_KIND_OF_(lvalue) qn_kind_of_<std::remove_reference_t<decltype(lvalue)>>()
#define QN_DECAYED_(...) std::decay_t<decltype((__VA_ARGS__))>
/* The address of a copy, which lasts to the end of the expression. */
#define QN_ADDRESS_OF_(...) qn_address_of_<QN_DECAYED_(__VA_ARGS__)>(__VA_ARGS__)
#define QN_ADDRESS_OF_NEW_(type, ...) qn_address_of_<type>({__VA_ARGS__})

template <typename T> const void *qn_address_of_(const T &value) {
    return &value;
}

template <typename T> constexpr qn_type_kind qn_kind_of_() {
    static_assert(std::is_trivially_copyable_v<T>, "Quench draws plain data: draw it, then build");
    if (std::is_same_v<T, bool>) {
        return QN_TYPE_BOOL;
    }
    if (std::is_same_v<T, char> || std::is_enum_v<T>) {
        return QN_TYPE_INTEGER;
    }
    if (std::is_integral_v<T>) {
        return std::is_signed_v<T> ? QN_TYPE_SIGNED : QN_TYPE_UNSIGNED;
    }
    if (std::is_floating_point_v<T>) {
        return QN_TYPE_REAL;
    }
    return std::is_pointer_v<T> ? QN_TYPE_POINTER : QN_TYPE_AGGREGATE;
}

#else

#define QN_BEGIN_DECLS_
#define QN_END_DECLS_
#define QN_LITERAL_(type) (type)
#define QN_AS_RANGE_(item_type)
#define QN_DECAYED_(...) __typeof__((void)0, (__VA_ARGS__))
#define QN_ADDRESS_OF_(...) ((QN_DECAYED_(__VA_ARGS__)[]){__VA_ARGS__})
#define QN_ADDRESS_OF_NEW_(type, ...) (&(__typeof__(type)){__VA_ARGS__})
/* Two arguments: an array and its count. */
#define QN_ARRAY_(type, ...) (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}) / sizeof(type)

/* clang-format off */
/* Class 5 is that of pointers. An array has it too, but does not keep its type as a value. */
#define QN_IS_POINTER_(lvalue) \
    (__builtin_classify_type(*(__typeof__(lvalue) *)qn_nowhere_) == 5 && \
     __builtin_types_compatible_p(__typeof__(lvalue), __typeof__((void)0, (lvalue))))
#define QN_KIND_OF_(lvalue) \
    _Generic((lvalue), \
        bool: QN_TYPE_BOOL, char: QN_TYPE_INTEGER, \
        signed char: QN_TYPE_SIGNED, unsigned char: QN_TYPE_UNSIGNED, \
        short: QN_TYPE_SIGNED, unsigned short: QN_TYPE_UNSIGNED, \
        int: QN_TYPE_SIGNED, unsigned: QN_TYPE_UNSIGNED, \
        long: QN_TYPE_SIGNED, unsigned long: QN_TYPE_UNSIGNED, \
        long long: QN_TYPE_SIGNED, unsigned long long: QN_TYPE_UNSIGNED, \
        float: QN_TYPE_REAL, double: QN_TYPE_REAL, long double: QN_TYPE_REAL, \
        default: QN_IS_POINTER_(lvalue) ? QN_TYPE_POINTER : QN_TYPE_AGGREGATE)
/* clang-format on */

#endif

#endif
