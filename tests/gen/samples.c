#include "gen/samples.h"

#include <float.h>
#include <jansson.h>

/* Defines the measure of a type, from a condition on `x` and an expression of it. */
#define MEASURE(name, type, is_in_domain, measure)       \
    static double name(const void *value) {              \
        const __typeof__(type) x = *(type const *)value; \
        return (is_in_domain) ? (double)(measure) : NAN; \
    }

QN_LIST_TYPE(byte_list, uint8_t);
QN_LIST_TYPE(row_list, int_list);

typedef struct person {
    uint8_t age;
    char *name;
    int unnamed;
} person;

typedef enum shape_kind {
    DOT = 3,
    CIRCLE = 7,
    BOX = 9
} shape_kind;

typedef struct shape {
    shape_kind kind;
    union {
        double radius;
        int side;
    };
} shape;

typedef struct tree {
    int key;
    struct tree *left;
    struct tree *right;
} tree;

/* For 1 to 5 digits. */
static double measure_digits(const void *value) {
    const int_list *list = value;
    double number = 1;
    for (size_t i = 0; i < list->len; i++) {
        number = list->items[i] >= 0 && list->items[i] <= 9 ? 10 * number + list->items[i] : NAN;
    }
    return list->len >= 1 && list->len <= 5 ? number : NAN;
}

static double measure_length(const void *value) {
    const char *text = *(char *const *)value;
    char *unit = NULL;
    const long number = strtol(text, &unit, 10);
    const bool is_em = strcmp(unit, "em") == 0;
    return *text > '0' && number < 1000 && (is_em || strcmp(unit, "px") == 0)
               ? (double)(2 * number + is_em)
               : NAN;
}

static double measure_rows(const void *value) {
    const row_list *rows = value;
    double sum = 0;
    for (size_t i = 0; i < rows->len; i++) {
        sum += measure_digits(&rows->items[i]);
    }
    return rows->len <= 3 ? sum : NAN;
}

/* NaN unless the text is `least` to `most` of these words, of which none begins another. */
static double measure_words(const char *text, const char *const *words, size_t least, size_t most) {
    double number = 1;
    size_t count = 0;
    for (; *text != '\0'; count++) {
        size_t word = 0;
        while (words[word] != NULL && strncmp(text, words[word], strlen(words[word])) != 0) {
            word++;
        }
        if (words[word] == NULL) {
            return NAN;
        }
        text += strlen(words[word]);
        number = 10 * number + (double)word;
    }
    return count >= least && count <= most ? number : NAN;
}

static double measure_printable(const void *value) {
    const char *text = *(char *const *)value;
    double number = 0;
    for (const char *at = text; *at != '\0'; at++) {
        number = *at >= ' ' && *at <= '~' ? 128 * number + *at : NAN;
    }
    return strlen(text) >= 1 && strlen(text) <= 6 ? number : NAN;
}

static double count_branches(const tree *root) {
    if (root == NULL) {
        return 0;
    }
    return root->key >= 0 && root->key <= 9
               ? 1 + count_branches(root->left) + count_branches(root->right)
               : NAN;
}

static const char *const letters[] = {"x", "é", "€", NULL};
static const char *const keywords[] = {"if", "else", " ", NULL};

MEASURE(measure_bool, uint8_t, x <= 1, x)
MEASURE(measure_int, int, x >= -5 && x <= 1000, x)
MEASURE(measure_i8, int8_t, x <= -3, x)
MEASURE(measure_i16, int16_t, x >= -300 && x <= 300, x)
MEASURE(measure_i32, int32_t, x >= 10, x)
MEASURE(measure_i64, int64_t, true, x)
MEASURE(measure_u8, uint8_t, x >= 200, x)
MEASURE(measure_u16, uint16_t, x <= 40000, x)
MEASURE(measure_u32, uint32_t, x >= 1, x)
MEASURE(measure_u64, uint64_t, x >= INT64_MAX, x)
MEASURE(measure_fraction, double, x >= 0.25 && x <= 0.75, x)
MEASURE(measure_single, float, x >= 0.25F && x <= 0.75F, x)
MEASURE(measure_finite, double, isfinite(x), x)
MEASURE(measure_color, int, x >= 0 && x <= 2, x)
MEASURE(measure_bytes, byte_list, x.len >= 2 && x.len <= 4, x.items[0] + 256 * x.items[x.len - 1])
MEASURE(measure_letters, char *, true, measure_words(x, letters, 1, 4))
MEASURE(measure_keywords, char *, true, measure_words(x, keywords, 0, 4))
MEASURE(measure_person, person, x.age <= 120 && x.unnamed == 0, x.age + measure_printable(&x.name))
MEASURE(measure_shape, shape,
        x.kind == DOT || (x.kind == CIRCLE && x.radius >= 0 && x.radius <= 1) ||
            (x.kind == BOX && x.side >= 2 && x.side <= 9),
        x.kind == DOT      ? -1
        : x.kind == CIRCLE ? x.radius
                           : x.side)
MEASURE(measure_split, int, (x >= 100 && x <= 109) || (x >= 0 && x <= 9), x)
MEASURE(measure_tree, tree *, count_branches(x) <= 6, count_branches(x))
MEASURE(measure_even, int, x >= 2 && x <= 100 && x % 2 == 0, x)

static const qn_gen *branch(const qn_gen *subtree, void *user) {
    (void)user;
    return QN_STRUCT(tree, QN_FIELD(tree, key, qn_int(0, 9)), QN_FIELD(tree, left, subtree),
                     QN_FIELD(tree, right, subtree));
}

static void twice(void *out, const void *in, void *user) {
    (void)user;
    *(int *)out = 2 * *(const int *)in;
}

static bool halve(void *in, const void *out, void *user) {
    (void)user;
    *(int *)in = *(const int *)out / 2;
    return *(const int *)out % 2 == 0;
}

static bool is_even(const void *value, void *user) {
    (void)user;
    return *(const int *)value % 2 == 0;
}

static void build_even(void *out, void *user) {
    (void)user;
    QN_DRAW(int, most, qn_int(1, 50));
    QN_DRAW(int, half, qn_int(1, most));
    *(int *)out = 2 * half;
}

QN_PAIR_TYPE(flagged, bool, double);

typedef struct label {
    char text[4];
    int16_t corners[2];
} label;

MEASURE(measure_any, double, true, isnan(x) ? 5 : isinf(x) ? 4 : x == 0 ? signbit(x) != 0 : atan(x))
MEASURE(measure_optional, int *, x == NULL || (*x >= 1 && *x <= 9), x != NULL ? *x : 0)
MEASURE(measure_flagged, flagged, x.second >= 0 && x.second <= 1, x.first + x.second)
MEASURE(measure_label, label,
        memchr(x.text, 0, 4) != NULL && x.corners[0] >= 1 && x.corners[1] <= 9,
        strlen(x.text) * 100 + (size_t)x.corners[0] * 10 + (size_t)x.corners[1])
MEASURE(measure_choice, char *, strcmp(x, "yes") == 0 || strcmp(x, "no") == 0, strlen(x))

static double measure_unique(const void *value) {
    const int_list *list = value;
    double measure = 0;
    unsigned seen = 0;
    for (size_t i = 0; i < list->len; i++) {
        if (list->items[i] < 0 || list->items[i] > 9 || (seen >> list->items[i] & 1) != 0) {
            return NAN;
        }
        seen |= 1U << list->items[i];
        measure = measure * 11 + list->items[i] + 1;
    }
    return list->len >= 2 ? measure : NAN;
}

static double measure_permutation(const void *value) {
    const int_list *list = value;
    return list->len == 3 && list->items[0] + list->items[1] + list->items[2] == 3
               ? measure_unique(value)
               : NAN;
}

static double measure_utf8(const void *value) {
    const char *text = *(char *const *)value;
    json_t *string = json_string(text);
    json_decref(string);
    return string != NULL && text[0] != '\0' ? (double)strlen(text) * 256 + (uint8_t)text[0] : NAN;
}

static double measure_function(const void *value) {
    return QN_CALL(int, *(qn_fn *const *)value, 3);
}

static void roll_even(void *out, size_t size, qn_dice *dice, void *user) {
    (void)size;
    (void)user;
    *(int *)out = 2 + 2 * (int)qn_roll(dice, 49);
}

static bool step_down(void *value, size_t index, void *user) {
    (void)user;
    *(int *)value = index == 0 ? *(int *)value / 2 : *(int *)value - 2;
    return index < 2;
}

static void print_hex(FILE *out, const void *value, void *user) {
    (void)fprintf(out, "%s%x", (const char *)user, (unsigned)*(const int *)value);
}

/* A row with an example and an outsider, each given as what initializes the type. */
#define SCALAR(gen, type, measure, simplest, example, outsider)                      \
    {                                                                                \
        gen, QN_TYPE(type), measure, simplest, &(type){example}, #example, &(type) { \
            outsider                                                                 \
        }                                                                            \
    }

void for_each_sample(void (*check)(const sample *row)) {
    const qn_gen *digits = qn_list(qn_int(0, 9), 1, 5);
    const qn_gen *evens = qn_filter(qn_int(1, 100), is_even, NULL);
    int_list some_digits = {(int[]){3, 1, 4}, 3};
    tree cycle = {.left = &cycle};
    const sample rows[] = {
        {qn_bool(), QN_TYPE(bool), measure_bool, "false", &(bool){true}, "true", NULL},
        SCALAR(qn_int(-5, 1000), int, measure_int, "0", -4, 1001),
        SCALAR(qn_i8(INT8_MIN, -3), int8_t, measure_i8, "-3", -128, 0),
        SCALAR(qn_i16(-300, 300), int16_t, measure_i16, "0", -300, -301),
        SCALAR(qn_i32(10, INT32_MAX), int32_t, measure_i32, "10", 2147483647, 9),
        {qn_i64(INT64_MIN, INT64_MAX), QN_TYPE(int64_t), measure_i64, "0", &(int64_t){INT64_MIN},
         "-9223372036854775808", NULL},
        SCALAR(qn_u8(200, UINT8_MAX), uint8_t, measure_u8, "200", 255, 199),
        SCALAR(qn_u16(0, 40000), uint16_t, measure_u16, "0", 39999, 40001),
        SCALAR(qn_u32(1, UINT32_MAX), uint32_t, measure_u32, "1", 4294967295, 0),
        {qn_u64(INT64_MAX, UINT64_MAX), QN_TYPE(uint64_t), measure_u64, "9223372036854775807",
         &(uint64_t){UINT64_MAX}, "18446744073709551615", &(uint64_t){5}},
        SCALAR(qn_double(0.25, 0.75), double, measure_fraction, "0.3", 0.625, NAN),
        SCALAR(qn_logarithmic(qn_double(0.25, 0.75)), double, measure_fraction, "0.3", 0.625, NAN),
        SCALAR(qn_float(0.25F, 0.75F), float, measure_single, "0.3", 0.625, NAN),
        SCALAR(qn_double(-DBL_MAX, DBL_MAX), double, measure_finite, "0", -0.1, INFINITY),
        {QN_ENUM("red", "green", "blue"), QN_TYPE(int), measure_color, "red", &(int){2}, "blue",
         &(int){3}},
        {digits, QN_TYPE(int_list), measure_digits, "[0]", &some_digits, "[3, 1, 4]",
         &(int_list){NULL, 0}},
        {qn_list(digits, 0, 3), QN_TYPE(row_list), measure_rows, "[]", &(row_list){&some_digits, 1},
         "[[3, 1, 4]]", &(row_list){&(int_list){(int[]){10}, 1}, 1}},
        {qn_bytes(2, 4), QN_TYPE(byte_list), measure_bytes, "\"\\x00\\x00\"",
         &(byte_list){(uint8_t[]){'h', 0xff}, 2}, "\"h\\xff\"", &(byte_list){(uint8_t[5]){0}, 5}},
        SCALAR(qn_string(1, 6), char *, measure_printable, "\"a\"", "~ \"\\", "tab\t"),
        SCALAR(qn_string_of("xé€", 1, 4), char *, measure_letters, "\"x\"", "€éx€", "xxxxx"),
        SCALAR(qn_tokens(keywords, 3, 0, 4), char *, measure_keywords, "\"\"", "else if", "elif"),
        {QN_STRUCT(person, QN_FIELD(person, age, qn_u8(0, 120)),
                   QN_FIELD(person, name, qn_string(1, 6))),
         QN_TYPE(person), measure_person, "{age = 0, name = \"a\"}", &(person){36, "Ada", 0},
         "{age = 36, name = \"Ada\"}", &(person){36, NULL, 0}},
        {QN_UNION(shape, kind, QN_EMPTY_VARIANT(DOT),
                  QN_VARIANT(CIRCLE, QN_FIELD(shape, radius, qn_double(0, 1))),
                  QN_VARIANT(BOX, QN_FIELD(shape, side, qn_int(2, 9)))),
         QN_TYPE(shape), measure_shape, "DOT", &(shape){.kind = BOX, .side = 4}, "BOX{side = 4}",
         &(shape){.kind = (shape_kind)4}},
        SCALAR(QN_ONE_OF(qn_int(100, 109), qn_int(0, 9)), int, measure_split, "100", 7, 50),
        SCALAR(QN_WEIGHTED({0, qn_int(50, 50)}, {1, qn_int(0, 9)}, {9, qn_int(100, 109)}), int,
               measure_split, "0", 105, 50),
        {qn_recursive(NULL, branch, NULL, 6), QN_TYPE(tree *), measure_tree, "NULL",
         &(tree *){&(tree){1, NULL, &(tree){2, NULL, NULL}}},
         "{key = 1, left = NULL, right = {key = 2, left = NULL, right = NULL}}", &(tree *){&cycle}},
        {QN_MAP(int, qn_int(1, 50), twice, halve, NULL), QN_TYPE(int), measure_even, "twice(1)",
         &(int){42}, "twice(21)", &(int){43}},
        {QN_MAP(int, qn_int(1, 50), twice, NULL, NULL), QN_TYPE(int), measure_even, "twice(1)",
         NULL, NULL, NULL},
        SCALAR(qn_filter(qn_int(1, 100), is_even, NULL), int, measure_even, "2", 42, 43),
        {QN_COMPOSE(int, build_even, NULL), QN_TYPE(int), measure_even, "{most = 1, half = 1}",
         NULL, NULL, NULL},
        SCALAR(qn_linear(-5, 1000), int, measure_int, "0", -4, 1001),
        {qn_any_double(), QN_TYPE(double), measure_any, "0", &(double){-0.0}, "-0", NULL},
        SCALAR(QN_ONE_OF(QN_CONSTANT(char *, "yes"), QN_CONSTANT(char *, "no")), char *,
               measure_choice, "\"yes\"", "no", "n"),
        {qn_unique_list(qn_int(0, 9), 2, 100), QN_TYPE(int_list), measure_unique, "[0, 1]",
         &some_digits, "[3, 1, 4]", &(int_list){(int[]){1, 1}, 2}},
        {qn_unique_list(QN_ONE_OF(qn_int(0, 5), qn_int(3, 9)), 2, 100), QN_TYPE(int_list),
         measure_unique, "[0, 1]", &some_digits, "[3, 1, 4]", &(int_list){(int[]){4, 4}, 2}},
        {qn_permutation(3), QN_TYPE(int_list), measure_permutation, "[0, 1, 2]",
         &(int_list){(int[]){2, 0, 1}, 3}, "[2, 0, 1]", &(int_list){(int[]){1, 1, 1}, 3}},
        SCALAR(qn_utf8(1, 6), char *, measure_utf8, "\"a\"", "é€🙂", "\xed\xa0\x80"),
        {qn_optional(qn_int(1, 9)), QN_TYPE(int *), measure_optional, "NULL", &(int *){&(int){4}},
         "4", &(int *){&(int){0}}},
        {qn_pair(qn_bool(), qn_double(0, 1)), QN_TYPE(flagged), measure_flagged,
         "{first = false, second = 0}", &(flagged){true, 0.5}, "{first = true, second = 0.5}",
         &(flagged){true, 2}},
        {QN_STRUCT(label, QN_FIELD(label, text, qn_char_array(qn_string(0, 3), 4)),
                   QN_FIELD(label, corners, qn_array(qn_i16(1, 9), 2))),
         QN_TYPE(label), measure_label, "{text = \"\", corners = [1, 1]}", &(label){"abc", {2, 3}},
         "{text = \"abc\", corners = [2, 3]}", &(label){{'f', 'u', 'l', 'l'}, {2, 3}}},
        {QN_CUSTOM(int, roll_even, NULL), QN_TYPE(int), measure_even, "roll_even(0)", NULL, NULL,
         NULL},
        SCALAR(qn_with_domain(QN_COMPOSE(int, build_even, NULL), evens), int, measure_even, "2", 42,
               43),
        SCALAR(qn_with_shrinker(evens, step_down, NULL), int, measure_even, "2", 42, 43),
        {qn_with_printer(evens, print_hex, "0x"), QN_TYPE(int), measure_even, "0x2", &(int){42},
         "0x2a", &(int){43}},
        {qn_function(qn_int(0, 9), qn_int(1, 9)), QN_TYPE(qn_fn *), measure_function, "[_ -> 1]",
         NULL, NULL, NULL},
        SCALAR(qn_regex("[1-9][0-9]{0,2}(px|em)", 0, 9), char *, measure_length, "\"1em\"", "42px",
               "042px"),
        SCALAR(qn_grammar("length = %x31-39 *2DIGIT unit\nunit = %s\"px\" / %s\"em\"", NULL, 0, 9),
               char *, measure_length, "\"1em\"", "42px", "42"),
        SCALAR(qn_arbitrary("range(-5, 1000)"), int, measure_int, "0", -4, 1001),
    };
    FOR_EACH (row, rows) {
        check(row);
    }
}
