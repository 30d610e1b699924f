/* Formulas on attributes, as circuits of AND and NOT. docs/descriptions.md has their syntax. */
#ifndef QN_DESCRIBE_FORMULA_H
#define QN_DESCRIBE_FORMULA_H

#include "describe/attributes.h"

/* As a SAT solver has it: 1 is true, then come the atoms, and then the gates. A negative one is
 * negated. */
typedef int qn_literal;

enum {
    QN_TRUE = 1
};

static inline qn_literal qn_atom(const qn_attribute *attribute, int value) {
    return QN_TRUE + 1 + attribute->first_atom + value;
}

typedef struct qn_gate {
    qn_literal left;
    qn_literal right;
} qn_gate;

typedef struct qn_rule {
    qn_literal literal;
    qn_text text;
} qn_rule;

/* Rules that must all hold. All zeros has none. */
typedef struct qn_formula {
    QN_VEC(qn_gate) gates;
    QN_VEC(qn_rule) rules;
} qn_formula;

static inline qn_literal qn_gate_literal(const qn_attributes *attributes, size_t gate) {
    return QN_TRUE + 1 + attributes->atoms + (int)gate;
}

/* Adds the rules in a text, which may be NULL. On failure it adds the rule, the column and the
 * cause to `error`. */
bool qn_formula_parse(qn_formula *formula, const qn_attributes *attributes, const char *text,
                      qn_text *error);
void qn_formula_release(qn_formula *formula);

/* The first rule that a description breaks, or NULL. */
const qn_rule *qn_broken_rule(const qn_formula *formula, const qn_attributes *attributes,
                              const qn_trait *traits);

#endif
