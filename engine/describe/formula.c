#include "describe/formula.h"

#include "base/names.h"

enum {
    DEEPEST = 200
};

#define BLANKS " \t\r\n"
/* What ends a name. A hyphen does only as the start of an arrow. */
#define SIGNS BLANKS "()<>=!&|,;'\""

typedef struct parser {
    qn_formula *formula;
    const qn_attributes *attributes;
    const char *rule;
    const char *at;
    int depth;
    qn_text name; /* the last that was read */
    qn_text error;
} parser;

typedef QN_VEC(const char *) name_list;

static qn_literal both(parser *self, qn_literal left, qn_literal right) {
    *QN_PUSH(&self->formula->gates) = (qn_gate){left, right};
    return qn_gate_literal(self->attributes, self->formula->gates.len - 1);
}

static qn_literal either(parser *self, qn_literal left, qn_literal right) {
    return -both(self, -left, -right);
}

static qn_literal same(parser *self, qn_literal left, qn_literal right) {
    const qn_literal forwards = either(self, -left, right);
    return both(self, forwards, either(self, left, -right));
}

/* Returns whether this is the first error, to which the caller may add. */
static bool refuse(parser *self, const char *at, const char *why) {
    const bool is_first = self->error.len == 0;
    if (is_first) {
        qn_text_format(&self->error, "column %d: %s", (int)(at - self->rule) + 1, why);
    }
    return is_first;
}

static size_t name_len(const char *at) {
    const size_t len = strcspn(at, SIGNS);
    return len > 0 && at[len] == '>' && at[len - 1] == '-' ? len - 1 : len;
}

static bool accept(parser *self, const char *token) {
    self->at += strspn(self->at, BLANKS);
    const size_t len = strlen(token);
    const bool is_word = token[0] >= 'a' && token[0] <= 'z';
    const bool is_there = self->error.len == 0 && strncmp(self->at, token, len) == 0 &&
                          (!is_word || name_len(self->at) == len);
    self->at += is_there ? len : 0;
    return is_there;
}

/* Returns where it began. A name with signs in it is written in quotes. */
static const char *read_name(parser *self) {
    self->at += strspn(self->at, BLANKS);
    const char *start = self->at;
    const char *closing = *start == '\'' || *start == '"' ? strchr(start + 1, *start) : NULL;
    qn_text_truncate(&self->name, 0);
    qn_text_add_bytes(&self->name, start + (closing != NULL),
                      closing != NULL ? (size_t)(closing - start - 1) : name_len(start));
    self->at = closing != NULL ? closing + 1 : start + self->name.len;
    if (self->name.len == 0) {
        refuse(self, start, "expected an attribute, a value or a bracket");
    }
    return start;
}

static qn_literal parse_comparison(parser *self, const qn_attribute *attribute) {
    const bool differs = accept(self, "!=");
    if (!differs && !accept(self, "==") && !accept(self, "=")) {
        if (!attribute->is_bool && refuse(self, self->at, "expected = and a value: ")) {
            qn_text_add_choices(&self->error, attribute->values);
        }
        return qn_atom(attribute, attribute->count - 1);
    }
    const char *start = read_name(self);
    const int value = (int)qn_name_place(attribute->values, self->name.items);
    if (value == attribute->count && refuse(self, start, "")) {
        qn_text_format(&self->error, "%s has no value %s; ", attribute->name, self->name.items);
        qn_text_add_suggestion(&self->error, attribute->values, self->name.items);
    }
    return differs ? -qn_atom(attribute, value) : qn_atom(attribute, value);
}

/* The name is an attribute's, or else a value's that only one attribute has. */
static qn_literal parse_atom(parser *self, const char *start) {
    const qn_attribute *named = NULL;
    qn_literal valued = 0;
    int attributes = 0;
    int values = 0;
    name_list known = {0};
    for (const qn_attribute *each = self->attributes->list.items;
         each < QN_END(&self->attributes->list); each++) {
        const bool is_whole = strcmp(each->path, self->name.items) == 0;
        if (qn_path_ends_with(each->path, self->name.items) && attributes >= 0) {
            named = each;
            attributes = is_whole ? -1 : attributes + 1;
        }
        *QN_PUSH(&known) = each->name;
        for (int value = 0; value < each->count && !each->is_bool; value++) {
            const bool matches = qn_same_name(each->values[value], self->name.items);
            valued = matches ? qn_atom(each, value) : valued;
            values += matches;
            *QN_PUSH(&known) = each->values[value];
        }
    }
    *QN_PUSH(&known) = NULL;
    const int meanings = attributes != 0 ? abs(attributes) : values;
    if (meanings != 1 && refuse(self, start, "")) {
        qn_text_format(&self->error,
                       meanings > 1
                           ? "%s could mean several things; write an attribute's whole path"
                           : "no attribute or value is named %s; ",
                       self->name.items);
        if (meanings == 0) {
            qn_text_add_suggestion(&self->error, known.items, self->name.items);
        }
    }
    QN_RELEASE(&known);
    return meanings != 1 ? QN_TRUE : named != NULL ? parse_comparison(self, named) : valued;
}

static qn_literal parse_formula(parser *self);

static void close_bracket(parser *self) {
    if (!accept(self, ")")) {
        refuse(self, self->at, "expected a closing bracket");
    }
}

static qn_literal parse_count(parser *self, const char *start) {
    static const char *const counts[] = {"all", "some", "none", "exactly_one", "at_most_one", NULL};
    const size_t which = qn_name_place(counts, self->name.items);
    if (counts[which] == NULL && refuse(self, start, "this is no way to count; ")) {
        qn_text_add_suggestion(&self->error, counts, self->name.items);
    }
    qn_literal all = QN_TRUE;
    qn_literal one = -QN_TRUE;
    qn_literal two = -QN_TRUE;
    for (bool goes_on = self->at[strspn(self->at, BLANKS)] != ')'; goes_on;
         goes_on = accept(self, ",")) {
        const qn_literal next = parse_formula(self);
        all = both(self, all, next);
        two = either(self, two, both(self, one, next));
        one = either(self, one, next);
    }
    close_bracket(self);
    return (qn_literal[]){all, one, -one, both(self, one, -two), -two, QN_TRUE}[which];
}

static qn_literal parse_operand(parser *self) {
    qn_literal sign = 1;
    while (accept(self, "not") || accept(self, "!")) {
        sign = -sign;
    }
    if (accept(self, "(")) {
        const qn_literal inner = parse_formula(self);
        close_bracket(self);
        return sign * inner;
    }
    const bool is_true = accept(self, "true");
    if (is_true || accept(self, "false")) {
        return is_true ? sign : -sign;
    }
    const char *start = read_name(self);
    return self->error.len > 0
               ? QN_TRUE
               : sign * (accept(self, "(") ? parse_count(self, start) : parse_atom(self, start));
}

static qn_literal parse_and(parser *self) {
    qn_literal left = parse_operand(self);
    while (accept(self, "and") || accept(self, "&&")) {
        left = both(self, left, parse_operand(self));
    }
    return left;
}

static qn_literal parse_or(parser *self) {
    qn_literal left = parse_and(self);
    while (accept(self, "or") || accept(self, "||")) {
        left = either(self, left, parse_and(self));
    }
    return left;
}

/* a implies b implies c is a implies (b implies c), which is (a and b) implies c. */
static qn_literal parse_implication(parser *self) {
    qn_literal premises = QN_TRUE;
    qn_literal last = parse_or(self);
    while (accept(self, "implies") || accept(self, "->")) {
        premises = both(self, premises, last);
        last = parse_or(self);
    }
    return premises == QN_TRUE ? last : either(self, -premises, last);
}

static qn_literal parse_formula(parser *self) {
    if (self->depth == DEEPEST) {
        refuse(self, self->at, "this nests past the limit of 200 levels");
        return QN_TRUE;
    }
    self->depth++;
    qn_literal left = parse_implication(self);
    while (accept(self, "iff") || accept(self, "<->")) {
        left = same(self, left, parse_implication(self));
    }
    self->depth--;
    return left;
}

bool qn_formula_parse(qn_formula *formula, const qn_attributes *attributes, const char *text,
                      qn_text *error) {
    parser self = {.formula = formula, .attributes = attributes, .at = text != NULL ? text : ""};
    for (self.at += strspn(self.at, BLANKS ";"); *self.at != '\0' && self.error.len == 0;
         self.at += strspn(self.at, BLANKS ";")) {
        self.rule = self.at;
        qn_rule rule = {.literal = parse_formula(&self)};
        qn_text_add_bytes(&rule.text, self.rule, (size_t)(self.at - self.rule));
        *QN_PUSH(&formula->rules) = rule;
        if (!accept(&self, ";") && *self.at != '\0') {
            refuse(&self, self.at, "expected and, or, implies, iff, or a semicolon");
        }
    }
    const bool is_valid = self.error.len == 0;
    if (!is_valid) {
        qn_text_format(error, "in \"%.*s\", %s", (int)QN_MIN(strcspn(self.rule, ";"), 200),
                       self.rule, self.error.items);
    }
    QN_RELEASE(&self.name);
    QN_RELEASE(&self.error);
    return is_valid;
}

void qn_formula_release(qn_formula *formula) {
    for (size_t i = 0; i < formula->rules.len; i++) {
        QN_RELEASE(&formula->rules.items[i].text);
    }
    QN_RELEASE(&formula->rules);
    QN_RELEASE(&formula->gates);
}

static bool holds(const bool *values, qn_literal literal) {
    return values[abs(literal)] == (literal > 0);
}

const qn_rule *qn_broken_rule(const qn_formula *formula, const qn_attributes *attributes,
                              const qn_trait *traits) {
    bool *values = qn_allocated(
        calloc((size_t)qn_gate_literal(attributes, formula->gates.len), sizeof *values));
    for (size_t i = 0; i < attributes->list.len; i++) {
        values[traits[i] != QN_INACTIVE ? qn_atom(&attributes->list.items[i], traits[i]) : 0] =
            true;
    }
    values[QN_TRUE] = true;
    for (size_t i = 0; i < formula->gates.len; i++) {
        const qn_gate *gate = &formula->gates.items[i];
        values[qn_gate_literal(attributes, i)] =
            holds(values, gate->left) && holds(values, gate->right);
    }
    const qn_rule *broken = NULL;
    for (size_t i = formula->rules.len; i-- > 0;) {
        broken = holds(values, formula->rules.items[i].literal) ? broken : &formula->rules.items[i];
    }
    free(values);
    return broken;
}
