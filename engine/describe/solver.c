/* Enumeration walks depth first, with the values so far as assumptions. To block each model with a
 * clause would be quadratic, and have no fixed order. */
#include "describe/solver.h"

#include <picosat.h>

typedef struct solver {
    PicoSAT *sat;
    const qn_attributes *attributes;
    const qn_formula *formula;
    QN_VEC(qn_literal) assumed;
    qn_trait *model; /* the last that was found, which meets all the assumptions that were kept */
} solver;

static void add_clause(PicoSAT *sat, qn_literal first, qn_literal second, qn_literal third) {
    picosat_add_arg(sat, first, second, third, 0);
}

/* It has exactly one value if it is active, and otherwise none. */
static void add_attribute(PicoSAT *sat, const qn_attributes *attributes,
                          const qn_attribute *attribute) {
    const qn_literal active =
        attribute->parent == QN_INACTIVE
            ? QN_TRUE
            : qn_atom(&attributes->list.items[attribute->parent], attribute->parent_value);
    picosat_add(sat, -active);
    for (int value = 0; value < attribute->count; value++) {
        picosat_add(sat, qn_atom(attribute, value));
    }
    picosat_add(sat, 0);
    for (int value = 0; value < attribute->count; value++) {
        add_clause(sat, active, -qn_atom(attribute, value), 0);
        for (int other = 0; other < value; other++) {
            add_clause(sat, -qn_atom(attribute, other), -qn_atom(attribute, value), 0);
        }
    }
}

static solver solver_for(const qn_attributes *attributes, const qn_formula *formula,
                         bool has_rules) {
    PicoSAT *sat = picosat_init();
    picosat_adjust(sat, qn_gate_literal(attributes, formula->gates.len));
    add_clause(sat, QN_TRUE, 0, 0);
    for (size_t i = 0; i < attributes->list.len; i++) {
        add_attribute(sat, attributes, &attributes->list.items[i]);
    }
    for (size_t i = 0; i < formula->gates.len; i++) {
        const qn_gate gate = formula->gates.items[i];
        const qn_literal output = qn_gate_literal(attributes, i);
        add_clause(sat, -output, gate.left, 0);
        add_clause(sat, -output, gate.right, 0);
        add_clause(sat, output, -gate.left, -gate.right);
    }
    for (size_t i = 0; i < formula->rules.len && has_rules; i++) {
        add_clause(sat, formula->rules.items[i].literal, 0, 0);
    }
    return (solver){sat, attributes, formula,
                    .model = qn_allocated(calloc(attributes->list.len + 1, sizeof(qn_trait)))};
}

static void release(solver *self) {
    picosat_reset(self->sat);
    QN_RELEASE(&self->assumed);
    free(self->model);
}

static bool solve(solver *self) {
    for (size_t i = 0; i < self->assumed.len; i++) {
        picosat_assume(self->sat, self->assumed.items[i]);
    }
    if (picosat_sat(self->sat, -1) != PICOSAT_SATISFIABLE) {
        return false;
    }
    for (size_t i = 0; i < self->attributes->list.len; i++) {
        const qn_attribute *attribute = &self->attributes->list.items[i];
        qn_trait value = (qn_trait)(attribute->count - 1);
        while (value >= 0 && picosat_deref(self->sat, qn_atom(attribute, value)) <= 0) {
            value--;
        }
        self->model[i] = value;
    }
    return true;
}

/* The model with one value changed is often a model too, and that is cheap to check. */
static bool adapt_model(solver *self, size_t attribute, int value) {
    const qn_trait before = self->model[attribute];
    bool is_valid = before != QN_INACTIVE;
    for (size_t i = attribute + 1; i < self->attributes->list.len; i++) {
        is_valid &= self->attributes->list.items[i].parent != (int)attribute;
    }
    for (size_t i = 0; i < self->assumed.len; i++) {
        is_valid &=
            self->assumed.items[i] != qn_atom(&self->attributes->list.items[attribute], before);
    }
    self->model[attribute] = (qn_trait)value;
    is_valid = is_valid && qn_broken_rule(self->formula, self->attributes, self->model) == NULL;
    self->model[attribute] = (qn_trait)(is_valid ? value : before);
    return is_valid;
}

/* Assumes a value too, if the assumptions so far allow it. */
static bool assume(solver *self, size_t attribute, int value) {
    *QN_PUSH(&self->assumed) = qn_atom(&self->attributes->list.items[attribute], value);
    const bool is_allowed =
        self->model[attribute] == value || adapt_model(self, attribute, value) || solve(self);
    self->assumed.len -= !is_allowed;
    return is_allowed;
}

static void add_model(const solver *self, qn_descriptions *found) {
    QN_EXTEND(&found->traits, self->model, self->attributes->list.len);
    found->count++;
}

static void walk(solver *self, size_t next, size_t most, qn_descriptions *found) {
    while (next < self->attributes->list.len && self->model[next] == QN_INACTIVE) {
        next++;
    }
    if (next == self->attributes->list.len) {
        add_model(self, found);
        return;
    }
    for (int value = 0; value < self->attributes->list.items[next].count && found->count < most;
         value++) {
        if (assume(self, next, value)) {
            walk(self, next + 1, most, found);
            self->assumed.len--;
        }
    }
}

void qn_enumerate(const qn_attributes *attributes, const qn_formula *formula, size_t most,
                  qn_descriptions *found) {
    solver self = solver_for(attributes, formula, true);
    if (solve(&self)) {
        walk(&self, 0, most, found);
    }
    release(&self);
}

/* Pairs of atoms, of which an atom with itself is one. */
typedef struct pairs {
    size_t atoms;
    bool *are_covered;
} pairs;

static bool *pair_at(const pairs *all, const qn_attribute *a, int a_value, const qn_attribute *b,
                     int b_value) {
    const size_t first = (size_t)a->first_atom + (size_t)a_value;
    const size_t second = (size_t)b->first_atom + (size_t)b_value;
    return &all->are_covered[QN_MIN(first, second) * all->atoms + QN_MAX(first, second)];
}

/* How many pairs a value would cover, with the attributes before it. */
static int gain_of(const solver *self, const pairs *all, size_t attribute, int value) {
    const qn_attribute *list = self->attributes->list.items;
    int gain = 0;
    for (size_t other = 0; other < attribute; other++) {
        gain += self->model[other] != QN_INACTIVE &&
                !*pair_at(all, &list[attribute], value, &list[other], self->model[other]);
    }
    return gain;
}

/* Gives each attribute in turn the value that covers most, and notes what the whole then covers. */
static void complete(solver *self, const pairs *all) {
    const qn_attribute *list = self->attributes->list.items;
    for (size_t i = 0; i < self->attributes->list.len; i++) {
        int best = self->model[i];
        for (int value = 0; value < list[i].count && best != QN_INACTIVE; value++) {
            if (gain_of(self, all, i, value) > gain_of(self, all, i, best) &&
                assume(self, i, value)) {
                best = value;
                self->assumed.len--;
            }
        }
        if (best != QN_INACTIVE) {
            assume(self, i, best);
        }
    }
    for (size_t a = 0; a < self->attributes->list.len; a++) {
        for (size_t b = a; b < self->attributes->list.len && self->model[a] != QN_INACTIVE; b++) {
            if (self->model[b] != QN_INACTIVE) {
                *pair_at(all, &list[a], self->model[a], &list[b], self->model[b]) = true;
            }
        }
    }
}

void qn_cover_pairs(const qn_attributes *attributes, const qn_formula *formula,
                    qn_descriptions *found) {
    solver self = solver_for(attributes, formula, true);
    const size_t atoms = (size_t)attributes->atoms;
    const pairs all = {atoms, qn_allocated(calloc(atoms * atoms + 1, sizeof(bool)))};
    for (size_t first = 0; first < atoms; first++) {
        for (size_t second = first; second < atoms; second++) {
            self.assumed.len = 0;
            *QN_PUSH(&self.assumed) = QN_TRUE + 1 + (int)first;
            *QN_PUSH(&self.assumed) = QN_TRUE + 1 + (int)second;
            if (!all.are_covered[first * atoms + second] && solve(&self)) {
                complete(&self, &all);
                add_model(&self, found);
            }
        }
    }
    free(all.are_covered);
    release(&self);
}

void qn_text_add_conflict(qn_text *text, const qn_attributes *attributes,
                          const qn_formula *formula) {
    solver self = solver_for(attributes, formula, false);
    for (size_t i = 0; i < formula->rules.len; i++) {
        *QN_PUSH(&self.assumed) = formula->rules.items[i].literal;
    }
    const char *separator = "";
    for (size_t i = 0; i < formula->rules.len; i++) {
        self.assumed.items[i] = QN_TRUE;
        if (solve(&self)) {
            self.assumed.items[i] = formula->rules.items[i].literal;
            qn_text_format(text, "%s\"%s\"", separator, formula->rules.items[i].text.items);
            separator = " and ";
        }
    }
    release(&self);
}
