/* Generators: immutable descriptions of the values that a property may be given.
 *
 * Bounds are inclusive. A generator copies the arrays and strings that it is given, and is never
 * freed: one built during a case lives until that case ends, any other for good. No function here
 * returns NULL. A mistake, such as bounds in the wrong order, is reported when the generator is
 * drawn from. Each variadic macro has a function twin that takes an array and a count. */
#ifndef QUENCH_GEN_H
#define QUENCH_GEN_H

#include <quench/base.h>

QN_BEGIN_DECLS_

typedef struct qn_gen qn_gen;

/* Defines `static const qn_gen *name(void)`, which builds the expression once and keeps it. */
#define QN_GEN(name, ...)                               \
    static const qn_gen *qn_build_##name##_(void) {     \
        return __VA_ARGS__;                             \
    }                                                   \
    static const qn_gen *name(void) {                   \
        static const qn_gen *qn_kept_;                  \
        return qn_keep_(&qn_kept_, qn_build_##name##_); \
    }                                                   \
    struct qn_takes_a_semicolon_
QN_API_ const qn_gen *qn_keep_(const qn_gen **kept, const qn_gen *(*build)(void));

/* Scalars. Each gives the type of its bounds, and shrinks towards zero or the bound nearest it. */

QN_API_ const qn_gen *qn_bool(void);
QN_API_ const qn_gen *qn_int(int min, int max);
QN_API_ const qn_gen *qn_i8(int8_t min, int8_t max);
QN_API_ const qn_gen *qn_i16(int16_t min, int16_t max);
QN_API_ const qn_gen *qn_i32(int32_t min, int32_t max);
QN_API_ const qn_gen *qn_i64(int64_t min, int64_t max);
QN_API_ const qn_gen *qn_u8(uint8_t min, uint8_t max);
QN_API_ const qn_gen *qn_u16(uint16_t min, uint16_t max);
QN_API_ const qn_gen *qn_u32(uint32_t min, uint32_t max);
QN_API_ const qn_gen *qn_u64(uint64_t min, uint64_t max);
/* An int whose range opens from its simplest value to its bounds as a random run's size grows. */
QN_API_ const qn_gen *qn_linear(int min, int max);
/* The bounds must be finite. */
QN_API_ const qn_gen *qn_double(double min, double max);
QN_API_ const qn_gen *qn_float(float min, float max);
/* One of those ranges, in which 1 to 10 is as likely as 1,000 to 10,000. */
QN_API_ const qn_gen *qn_logarithmic(const qn_gen *range);
/* Also NaN, the infinities, -0.0 and subnormals, each often enough to be met. */
QN_API_ const qn_gen *qn_any_double(void);

/* Always this value: QN_CONSTANT(int, 5), or for a struct what goes between its braces. A `char *`
 * is copied as a string. What is no number or string is printed as it is written here. */
#define QN_CONSTANT(type, ...) \
    qn_constant(QN_TYPE(type), QN_ADDRESS_OF_NEW_(type, __VA_ARGS__), #__VA_ARGS__)
QN_API_ const qn_gen *qn_constant(qn_type type, const void *value, const char *source);

/* 0, 1, 2 and so on, printed by these names. Fits any int-sized enum or integer. */
#define QN_ENUM(...) qn_enum(QN_ARRAY_(const char *, __VA_ARGS__))
QN_API_ const qn_gen *qn_enum(const char *const *names, size_t count);

/* Sequences. */

/* The greatest length of any sequence. */
#define QN_MAX_LENGTH 4000000

/* Names the type that a list generator gives, for helpers, fields and neighbors. */
#define QN_LIST_TYPE(name, item_type) \
    typedef struct name {             \
        item_type *items;             \
        size_t len;                   \
        QN_AS_RANGE_(item_type)       \
    } name

/* A `struct { type *items; size_t len; }`. */
QN_API_ const qn_gen *qn_list(const qn_gen *item, size_t min_len, size_t max_len);
/* The same with no two items alike: numbers by their values, and others by their parts. */
QN_API_ const qn_gen *qn_unique_list(const qn_gen *item, size_t min_len, size_t max_len);
/* A list of the ints from 0 to `count` - 1. It shrinks towards rising order. */
QN_API_ const qn_gen *qn_permutation(size_t count);
/* A list of uint8_t. */
QN_API_ const qn_gen *qn_bytes(size_t min_len, size_t max_len);
/* A `char *` of printable ASCII, space to tilde. Characters shrink towards 'a'. */
QN_API_ const qn_gen *qn_string(size_t min_len, size_t max_len);
/* A `char *` of the alphabet's characters, which shrink towards its first. A character of several
 * bytes in UTF-8 counts as one. */
QN_API_ const qn_gen *qn_string_of(const char *alphabet, size_t min_len, size_t max_len);
/* A `char *` of valid UTF-8. The lengths count characters, of one to four bytes. */
QN_API_ const qn_gen *qn_utf8(size_t min_len, size_t max_len);
/* A `char *` of `min_len` to `max_len` words of a dictionary, with nothing between them. */
QN_API_ const qn_gen *qn_tokens(const char *const *tokens, size_t count, size_t min_len,
                                size_t max_len);

/* Structure. */

typedef struct qn_field {
    const char *name;
    size_t offset;
    qn_type type;
    const qn_gen *gen;
} qn_field;

/* Says which generator fills a member, for QN_STRUCT and QN_VARIANT. */
#define QN_FIELD(type, member, ...)                                                             \
    {                                                                                           \
#member, offsetof(type, member), QN_TYPE_INIT_(#member, ((type *)qn_nowhere_)->member), \
            __VA_ARGS__                                                                         \
    }

/* A struct. The members that no QN_FIELD names are zero. */
#define QN_STRUCT(type, ...) qn_struct(QN_TYPE(type), QN_ARRAY_(qn_field, __VA_ARGS__))
QN_API_ const qn_gen *qn_struct(qn_type type, const qn_field *fields, size_t count);

/* An array of `count` items, for a member such as `int corners[4]`. */
QN_API_ const qn_gen *qn_array(const qn_gen *item, size_t count);
/* A text and its terminator in an array of `size` bytes, for a member such as `char name[16]`. */
QN_API_ const qn_gen *qn_char_array(const qn_gen *text, size_t size);

/* Names the type that qn_pair gives. */
#define QN_PAIR_TYPE(name, first_type, second_type) \
    typedef struct name {                           \
        first_type first;                           \
        second_type second;                         \
    } name
QN_API_ const qn_gen *qn_pair(const qn_gen *first, const qn_gen *second);

/* A pointer to a value of `gen`, or NULL, which is the simpler. */
QN_API_ const qn_gen *qn_optional(const qn_gen *gen);

typedef struct qn_variant {
    const char *name;
    int64_t tag;
    const qn_field *fields;
    size_t count;
} qn_variant;

/* One form of a tagged union: the value of its tag, and the QN_FIELDs that it has. */
#define QN_VARIANT(tag, ...) qn_variant_(#tag, (int64_t)(tag), QN_ARRAY_(qn_field, __VA_ARGS__))
#define QN_EMPTY_VARIANT(tag) qn_variant_(#tag, (int64_t)(tag), NULL, 0)
QN_API_ qn_variant qn_variant_(const char *name, int64_t tag, const qn_field *fields, size_t count);

/* A struct whose integer or enum member `tag` says which variant it is. It shrinks towards the
 * first variant. */
#define QN_UNION(type, tag, ...)                                             \
    qn_union(QN_TYPE(type), QN_LITERAL_(qn_field) QN_FIELD(type, tag, NULL), \
             QN_ARRAY_(qn_variant, __VA_ARGS__))
QN_API_ const qn_gen *qn_union(qn_type type, qn_field tag, const qn_variant *variants,
                               size_t count);

/* A value of any of these generators, which all give one type. It shrinks towards the first. */
#define QN_ONE_OF(...) qn_one_of(QN_ARRAY_(const qn_gen *, __VA_ARGS__))
QN_API_ const qn_gen *qn_one_of(const qn_gen *const *gens, size_t count);

typedef struct qn_weight {
    double weight;
    const qn_gen *gen;
} qn_weight;

/* QN_ONE_OF with odds: QN_WEIGHTED({9, common}, {1, rare}). The odds are those of random values; a
 * search goes wherever the utility leads. A weight of 0 leaves its generator out. */
#define QN_WEIGHTED(...) qn_weighted(QN_ARRAY_(qn_weight, __VA_ARGS__))
QN_API_ const qn_gen *qn_weighted(const qn_weight *choices, size_t count);

/* A pointer to the root of a tree with at most `max_branches` inner nodes.
 *
 * `branch` is called once. It returns the generator of an inner node, in which `subtree` gives a
 * pointer to a child. `leaf` gives the same type as that generator; if it is NULL, leaves are null
 * pointers. */
QN_API_ const qn_gen *qn_recursive(const qn_gen *leaf,
                                   const qn_gen *(*branch)(const qn_gen *subtree, void *user),
                                   void *user, size_t max_branches);

/* Combinators. Their functions must give the same result for the same input. */

typedef void qn_map_fn(void *out, const void *in, void *user);
/* Writes the `in` that maps to `out`, or returns false if there is none. */
typedef bool qn_inverse_fn(void *in, const void *out, void *user);

/* What `map` makes of a value of `gen`. `inverse` may be NULL; with one, the generator can take
 * neighbors and starting values. */
#define QN_MAP(type, gen, map, inverse, user) qn_map(QN_TYPE(type), #map, gen, map, inverse, user)
QN_API_ const qn_gen *qn_map(qn_type type, const char *name, const qn_gen *gen, qn_map_fn *map,
                             qn_inverse_fn *inverse, void *user);

/* The values of `gen` that `keep` accepts. After 100 rejected in a row, the case is discarded. */
QN_API_ const qn_gen *qn_filter(const qn_gen *gen, bool (*keep)(const void *value, void *user),
                                void *user);

/* What `build` writes to `out`, which starts as zeros. It may QN_DRAW what it likes, each draw
 * depending on the earlier ones. The value is printed as those draws. */
#define QN_COMPOSE(type, build, user) qn_compose(QN_TYPE(type), #build, build, user)
QN_API_ const qn_gen *qn_compose(qn_type type, const char *name,
                                 void (*build)(void *out, void *user), void *user);

/* For cxx.h. The object is destroyed when a generator that is built now would end. */
QN_API_ void qn_gen_adopt_(void (*destroy)(void *object), void *object);
/* `gen`, or a mistake if it gives another type. */
QN_API_ const qn_gen *qn_gen_expect_(const qn_gen *gen, qn_type type, const qn_type *item,
                                     const char *function);
QN_API_ bool qn_gives_list_(const qn_gen *gen);

QN_END_DECLS_

#ifdef __cplusplus
/* What QN_ARRAY_ calls in C++, which has no array literals. */
inline const qn_gen *qn_enum(std::initializer_list<const char *> names) {
    return qn_enum(names.begin(), names.size());
}
inline const qn_gen *qn_struct(qn_type type, std::initializer_list<qn_field> fields) {
    return qn_struct(type, fields.begin(), fields.size());
}
inline qn_variant qn_variant_(const char *name, int64_t tag,
                              std::initializer_list<qn_field> fields) {
    return qn_variant_(name, tag, fields.begin(), fields.size());
}
inline const qn_gen *qn_union(qn_type type, qn_field tag,
                              std::initializer_list<qn_variant> variants) {
    return qn_union(type, tag, variants.begin(), variants.size());
}
inline const qn_gen *qn_one_of(std::initializer_list<const qn_gen *> gens) {
    return qn_one_of(gens.begin(), gens.size());
}
inline const qn_gen *qn_weighted(std::initializer_list<qn_weight> choices) {
    return qn_weighted(choices.begin(), choices.size());
}
#endif

#endif
