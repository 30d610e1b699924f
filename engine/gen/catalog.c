/* quench/registry.h: the names that qn_arbitrary knows. */
#include "gen/expression.h"

#include "base/memory.h"

#include <quench/language.h>

enum {
    MOST_NAMES = 1024,
    USUAL_LENGTH = 100
};

static const qn_gen *range(qn_arguments *arguments) {
    const int64_t min = qn_take_integer(arguments, INT64_MIN, INT64_MAX);
    const int64_t max = qn_take_integer(arguments, min, INT64_MAX);
    return min >= INT_MIN && max <= INT_MAX ? qn_int((int)min, (int)max) : qn_i64(min, max);
}

static const qn_gen *integer(qn_arguments *arguments) {
    return qn_has_argument(arguments) ? range(arguments) : qn_int(INT_MIN, INT_MAX);
}

static const qn_gen *linear(qn_arguments *arguments) {
    const int min = (int)qn_take_integer(arguments, INT_MIN, INT_MAX);
    return qn_linear(min, (int)qn_take_integer(arguments, min, INT_MAX));
}

static const qn_gen *boolean(qn_arguments *arguments) {
    (void)arguments;
    return qn_bool();
}

static const qn_gen *real(qn_arguments *arguments) {
    if (!qn_has_argument(arguments)) {
        return qn_any_double();
    }
    const double min = qn_take_real(arguments);
    return qn_double(min, qn_take_real(arguments));
}

static const qn_gen *constant(qn_arguments *arguments) {
    switch (qn_next_argument_kind(arguments)) {
    case QN_ARGUMENT_REAL:
        return QN_CONSTANT(double, qn_take_real(arguments));
    case QN_ARGUMENT_TEXT:
        return QN_CONSTANT(const char *, qn_take_text(arguments));
    case QN_ARGUMENT_BOOL:
        return QN_CONSTANT(bool, qn_take_bool(arguments));
    default:
        break;
    }
    const int64_t value = qn_take_integer(arguments, INT64_MIN, INT64_MAX);
    return value == (int)value ? QN_CONSTANT(int, (int)value) : QN_CONSTANT(int64_t, value);
}

static const qn_gen *pair(qn_arguments *arguments) {
    const qn_gen *first = qn_take_gen(arguments);
    return qn_pair(first, qn_take_gen(arguments));
}

static const qn_gen *optional(qn_arguments *arguments) {
    return qn_optional(qn_take_gen(arguments));
}

typedef struct lengths {
    size_t min;
    size_t max;
} lengths;

static lengths take_lengths(qn_arguments *arguments) {
    if (!qn_has_argument(arguments)) {
        return (lengths){0, USUAL_LENGTH};
    }
    const int64_t min = qn_take_integer(arguments, 0, QN_MAX_LENGTH);
    return (lengths){(size_t)min, (size_t)qn_take_integer(arguments, min, QN_MAX_LENGTH)};
}

static const qn_gen *list(qn_arguments *arguments) {
    const qn_gen *item = qn_take_gen(arguments);
    const lengths len = take_lengths(arguments);
    return qn_list(item, len.min, len.max);
}

static const qn_gen *unique_list(qn_arguments *arguments) {
    const qn_gen *item = qn_take_gen(arguments);
    const lengths len = take_lengths(arguments);
    return qn_unique_list(item, len.min, len.max);
}

static const qn_gen *permutation(qn_arguments *arguments) {
    return qn_permutation((size_t)qn_take_integer(arguments, 0, QN_MAX_LENGTH));
}

static const qn_gen *bytes(qn_arguments *arguments) {
    const lengths len = take_lengths(arguments);
    return qn_bytes(len.min, len.max);
}

static const qn_gen *string(qn_arguments *arguments) {
    const char *alphabet =
        qn_next_argument_kind(arguments) == QN_ARGUMENT_TEXT ? qn_take_text(arguments) : NULL;
    const lengths len = take_lengths(arguments);
    return alphabet != NULL ? qn_string_of(alphabet, len.min, len.max)
                            : qn_string(len.min, len.max);
}

static const qn_gen *utf8(qn_arguments *arguments) {
    const lengths len = take_lengths(arguments);
    return qn_utf8(len.min, len.max);
}

static const qn_gen *regex(qn_arguments *arguments) {
    const char *pattern = qn_take_text(arguments);
    const lengths len = take_lengths(arguments);
    return qn_regex(pattern, len.min, len.max);
}

static const qn_gen *grammar(qn_arguments *arguments) {
    const char *abnf = qn_take_text(arguments);
    const char *start =
        qn_next_argument_kind(arguments) == QN_ARGUMENT_TEXT ? qn_take_text(arguments) : NULL;
    const lengths len = take_lengths(arguments);
    return qn_grammar(abnf, start, len.min, len.max);
}

static const qn_gen *near_misses(qn_arguments *arguments) {
    return qn_with_near_misses(qn_take_gen(arguments));
}

static const char *names[MOST_NAMES + 1] = {
    "integer", "range",    "linear", "boolean",     "float",       "constant",
    "pair",    "optional", "list",   "unique_list", "permutation", "bytes",
    "string",  "utf8",     "regex",  "grammar",     "near_misses"};
static qn_constructor *constructors[MOST_NAMES + 1] = {
    integer,     range,       linear, boolean, real, constant, pair,    optional,   list,
    unique_list, permutation, bytes,  string,  utf8, regex,    grammar, near_misses};

const char *const *qn_generator_names(void) {
    return names;
}

static size_t place_of(const char *name) {
    size_t place = 0;
    while (names[place] != NULL && strcmp(names[place], name) != 0) {
        place++;
    }
    return place;
}

qn_constructor *qn_find_constructor(const char *name) {
    return constructors[place_of(name)];
}

const char *qn_register(const char *name, qn_constructor *constructor) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    static bool is_registered[MOST_NAMES + 1];
    if (name == NULL || name[0] < 'A' || name[strspn(name, letters)] != '\0') {
        return "its name is no C identifier";
    }
    if (constructor == NULL) {
        return "its constructor is NULL";
    }
    const size_t place = place_of(name);
    if (is_registered[place] || place == MOST_NAMES) {
        return place == MOST_NAMES ? "too many are registered" : "its name is taken";
    }
    is_registered[place] = true;
    names[place] = name;
    constructors[place] = constructor;
    return NULL;
}
