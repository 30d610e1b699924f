/* quench/registry.h: the parser of expressions.
 *
 *     expression = name [ "(" [ argument { "," argument } ] ")" ]
 *     argument   = expression | number | text | "true" | "false" */
#include "gen/expression.h"

#include "base/names.h"
#include "gen/gen.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define DIGITS "0123456789"

typedef struct parser {
    const char *start;
    const char *at;
    qn_text error; /* the first */
} parser;

typedef struct argument {
    qn_argument_kind kind;
    const char *at;
    const qn_gen *gen;
    int64_t integer;
    double real;
    const char *text;
} argument;

struct qn_arguments {
    parser *parser;
    const char *name;
    argument list[QN_MAX_ARGUMENTS];
    size_t count;
    size_t taken;
    const char *end; /* where one more would stand */
};

QN_PRINTF_(3, 4) static void refuse(parser *self, const char *at, const char *format, ...) {
    if (self->error.len > 0) {
        return;
    }
    size_t column = 1;
    for (const char *before = self->start; before < at; before++) {
        column += !qn_continues_character(*before);
    }
    qn_text_format(&self->error, "column %zu: ", column);
    va_list arguments;
    va_start(arguments, format);
    qn_text_vformat(&self->error, format, arguments);
    va_end(arguments);
}

static char peek(parser *self) {
    self->at += strspn(self->at, " \t\r\n");
    return *self->at;
}

static bool accept(parser *self, char wanted) {
    const bool is_there = peek(self) == wanted;
    self->at += is_there;
    return is_there;
}

/* The copy lives as a generator does. */
static char *take_span(parser *self, size_t len) {
    char *copy = memcpy(qn_gen_memory(len + 1), self->at, len);
    copy[len] = '\0';
    self->at += len;
    return copy;
}

static void parse_number(parser *self, argument *number) {
    char *written = take_span(self, strspn(self->at, DIGITS LETTERS "+-."));
    size_t kept = 0;
    for (const char *at = written; *at != '\0'; at++) {
        written[kept] = *at;
        kept += *at != '_';
    }
    written[kept] = '\0';
    char *end = NULL;
    errno = 0;
    number->integer = strtoll(written, &end, strpbrk(written, "xX") != NULL ? 16 : 10);
    number->kind = *end == '\0' && errno == 0 ? QN_ARGUMENT_INTEGER : QN_ARGUMENT_REAL;
    if (!qn_parse_real(written, &number->real) || !isfinite(number->real)) {
        refuse(self, number->at, "expected a number, not %.40s", written);
    }
}

static void parse_text(parser *self, argument *text) {
    const char *end = strchr(self->at + 1, *self->at);
    text->kind = QN_ARGUMENT_TEXT;
    if (end == NULL) {
        refuse(self, self->at, "expected a closing quote for this text");
        return;
    }
    self->at++;
    text->text = take_span(self, (size_t)(end - self->at));
    self->at++;
}

static argument parse_argument(parser *self, size_t depth);

static void parse_arguments(parser *self, qn_arguments *arguments, size_t depth) {
    arguments->end = self->at;
    if (!accept(self, '(')) {
        return;
    }
    if (depth == QN_MAX_NESTING) {
        refuse(self, self->at - 1, "this nests past the limit of %d levels", QN_MAX_NESTING);
    }
    for (bool goes_on = peek(self) != ')'; goes_on && self->error.len == 0;
         goes_on = accept(self, ',')) {
        if (arguments->count == QN_MAX_ARGUMENTS) {
            refuse(self, self->at, "this is past the limit of %d arguments", QN_MAX_ARGUMENTS);
        } else {
            arguments->list[arguments->count++] = parse_argument(self, depth + 1);
        }
    }
    peek(self);
    arguments->end = self->at;
    if (!accept(self, ')')) {
        refuse(self, self->at, "expected a comma or a closing bracket");
    }
}

static void parse_call(parser *self, argument *call, const char *name, size_t depth) {
    qn_constructor *constructor = qn_find_constructor(name);
    if (constructor == NULL) {
        refuse(self, call->at, "no generator is named %.40s; ", name);
        qn_text_add_suggestion(&self->error, qn_generator_names(), name);
        return;
    }
    qn_arguments arguments = {.parser = self, .name = name};
    parse_arguments(self, &arguments, depth);
    if (self->error.len > 0) {
        return;
    }
    call->gen = constructor(&arguments);
    if (arguments.taken < arguments.count) {
        refuse(self, arguments.list[arguments.taken].at, "%s takes no more arguments", name);
    }
    const qn_gen *refusal = qn_gen_refuse(call->gen, name);
    if (refusal != NULL) {
        refuse(self, call->at, "%s", refusal->mistake);
    }
}

static argument parse_argument(parser *self, size_t depth) {
    const char first = peek(self);
    argument parsed = {.kind = QN_ARGUMENT_GEN, .at = self->at, .text = ""};
    if (first != '\0' && strchr(LETTERS, first) != NULL) {
        const char *name = take_span(self, strspn(self->at, LETTERS DIGITS));
        parsed.integer = strcmp(name, "true") == 0;
        if (depth > 0 && (parsed.integer || strcmp(name, "false") == 0)) {
            parsed.kind = QN_ARGUMENT_BOOL;
        } else {
            parse_call(self, &parsed, name, depth);
        }
    } else if (depth > 0 && (first == '"' || first == '\'')) {
        parse_text(self, &parsed);
    } else if (depth > 0 && first != '\0' && strchr(DIGITS "+-.", first) != NULL) {
        parse_number(self, &parsed);
    } else {
        refuse(self, self->at, "expected a generator's name%s",
               depth > 0 ? ", a number or a text" : "");
    }
    return parsed;
}

const qn_gen *qn_arbitrary(const char *expression) {
    if (expression == NULL) {
        return qn_gen_invalid("qn_arbitrary: the expression is NULL");
    }
    parser self = {.start = expression, .at = expression};
    const qn_gen *gen = parse_argument(&self, 0).gen;
    if (peek(&self) != '\0') {
        refuse(&self, self.at, "expected the end of the expression");
    }
    if (self.error.len > 0) {
        gen = qn_gen_invalid("in \"%.200s\", %s", expression, self.error.items);
    }
    QN_RELEASE(&self.error);
    return gen;
}

bool qn_has_argument(const qn_arguments *arguments) {
    return arguments->taken < arguments->count;
}

qn_argument_kind qn_next_argument_kind(const qn_arguments *arguments) {
    return qn_has_argument(arguments) ? arguments->list[arguments->taken].kind : QN_ARGUMENT_GEN;
}

/* Returns NULL, having refused the expression, if the next argument is not of this kind. */
static const argument *take(qn_arguments *arguments, qn_argument_kind kind, const char *what) {
    const argument *next = qn_has_argument(arguments) ? &arguments->list[arguments->taken++] : NULL;
    if (next != NULL &&
        (next->kind == kind || (kind == QN_ARGUMENT_REAL && next->kind == QN_ARGUMENT_INTEGER))) {
        return next;
    }
    refuse(arguments->parser, next != NULL ? next->at : arguments->end,
           "expected %s as argument %zu of %s", what, arguments->taken + (next == NULL),
           arguments->name);
    return NULL;
}

const qn_gen *qn_take_gen(qn_arguments *arguments) {
    const argument *next = take(arguments, QN_ARGUMENT_GEN, "a generator");
    return next != NULL ? next->gen : qn_bool();
}

int64_t qn_take_integer(qn_arguments *arguments, int64_t min, int64_t max) {
    const argument *next = take(arguments, QN_ARGUMENT_INTEGER, "a whole number");
    if (next != NULL && (next->integer < min || next->integer > max)) {
        refuse(arguments->parser, next->at, "expected a number from %" PRId64 " to %" PRId64, min,
               max);
        return min;
    }
    return next != NULL ? next->integer : min;
}

double qn_take_real(qn_arguments *arguments) {
    const argument *next = take(arguments, QN_ARGUMENT_REAL, "a number");
    return next != NULL ? next->real : 0;
}

const char *qn_take_text(qn_arguments *arguments) {
    const argument *next = take(arguments, QN_ARGUMENT_TEXT, "a text in quotes");
    return next != NULL ? next->text : "";
}

bool qn_take_bool(qn_arguments *arguments) {
    const argument *next = take(arguments, QN_ARGUMENT_BOOL, "true or false");
    return next != NULL && next->integer != 0;
}
