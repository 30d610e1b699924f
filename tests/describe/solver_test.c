/* Formulas, and the descriptions that they allow. */
#include "support/support.h"

#include "describe/solver.h"

typedef struct traits {
    bool a, b, c;
    int color;
} traits;

QN_GEN(few, QN_STRUCT(traits, QN_FIELD(traits, a, qn_bool()), QN_FIELD(traits, b, qn_bool()),
                      QN_FIELD(traits, c, qn_bool()),
                      QN_FIELD(traits, color, QN_ENUM("red", "green", "blue"))));

enum {
    KINDS = 2 * 2 * 2 * 3,
    EVERY_KIND = (1 << KINDS) - 1
};

/* A set of descriptions has a bit for each, in the order in which they must come. */
static unsigned place_of(const qn_trait *kind) {
    return (unsigned)((((kind[0] * 2) + kind[1]) * 2 + kind[2]) * 3 + kind[3]);
}

/* Writes a formula, and returns the set that it allows, worked out with no solver. */
static uint32_t draw_formula(qn_text *text, int depth) {
    static const struct {
        const char *text;
        uint32_t set;
    } atoms[] = {{"true", EVERY_KIND},
                 {"false", 0},
                 {"a", 0xFFF000},
                 {"b", 0xFC0FC0},
                 {"c", 0xE38E38},
                 {"red", 0x249249},
                 {"color = green", 0x492492},
                 {"color != blue", 0x6DB6DB}};
    static const char *const forms[] = {" and ",        " or ",        " implies ", " iff ",
                                        "not (",        "all(",        "some(",     "none(",
                                        "exactly_one(", "at_most_one("};
    QN_DRAW(int, form, qn_int(-3, depth > 0 ? (int)COUNT(forms) - 1 : -1));
    if (form < 0) {
        QN_DRAW(int, atom, qn_int(0, COUNT(atoms) - 1));
        qn_text_add(text, atoms[atom].text);
        return atoms[atom].set;
    }
    const int arity = form < 4 ? 2 : form == 4 ? 1 : 3;
    uint32_t sets[3] = {0};
    for (int i = 0; i < arity; i++) {
        qn_text_add(text, form < 4 ? (i == 0 ? "(" : forms[form]) : (i == 0 ? forms[form] : ", "));
        sets[i] = draw_formula(text, depth - 1);
    }
    qn_text_add(text, ")");
    const uint32_t x = sets[0];
    const uint32_t y = sets[1];
    const uint32_t z = sets[2];
    const uint32_t two = (x & y) | (x & z) | (y & z);
    return EVERY_KIND &
           (uint32_t[]){x & y,     x | y,     ~x | y,       ~(x ^ y),           ~x,
                        x & y & z, x | y | z, ~(x | y | z), (x | y | z) & ~two, ~two}[form];
}

typedef struct problem {
    qn_attributes attributes;
    qn_formula formula;
    qn_descriptions found;
    qn_text text;
    qn_text error;
} problem;

static bool pose(problem *self, const qn_gen *gen, const char *rules) {
    return qn_attributes_read(&self->attributes, gen, &self->error) &&
           qn_formula_parse(&self->formula, &self->attributes, rules, &self->error);
}

static void release(void *user) {
    problem *self = user;
    qn_attributes_release(&self->attributes);
    qn_formula_release(&self->formula);
    QN_RELEASE(&self->found.traits);
    QN_RELEASE(&self->text);
    QN_RELEASE(&self->error);
}

static problem *draw_problem(uint32_t *allowed) {
    problem *self = qn_alloc(sizeof *self);
    *self = (problem){0};
    qn_defer(release, self);
    *allowed = draw_formula(&self->text, 4);
    qn_note("%s", self->text.items);
    QN_ASSERTF(pose(self, few(), self->text.items), "%s", self->error.items);
    return self;
}

BODY(enumerates_as_brute_force_does) {
    uint32_t allowed = 0;
    problem *self = draw_problem(&allowed);
    qn_enumerate(&self->attributes, &self->formula, KINDS + 1, &self->found);
    uint32_t found = 0;
    for (size_t i = 0; i < self->found.count; i++) {
        const uint32_t bit = 1U << place_of(qn_description_at(&self->found, i));
        QN_ASSERT_GT(bit, found);
        found |= bit;
    }
    QN_ASSERT_EQ(found, allowed);
}

TEST(the_enumeration_is_that_of_brute_force_and_in_order) {
    assert_status(RUN(enumerates_as_brute_force_does, NULL, .seed = 1, .tests = 2000), QN_PASSED);
}

typedef bool pair_set[4][3][4][3];

static void add_pairs(pair_set pairs, const qn_trait *kind) {
    for (int i = 0; i < 16; i++) {
        pairs[i / 4][kind[i / 4]][i % 4][kind[i % 4]] = true;
    }
}

BODY(covers_the_valid_pairs) {
    uint32_t allowed = 0;
    problem *self = draw_problem(&allowed);
    qn_cover_pairs(&self->attributes, &self->formula, &self->found);
    pair_set covered = {0};
    pair_set valid = {0};
    for (size_t i = 0; i < self->found.count; i++) {
        QN_ASSERT(allowed >> place_of(qn_description_at(&self->found, i)) & 1);
        add_pairs(covered, qn_description_at(&self->found, i));
    }
    for (int i = 0; i < KINDS; i++) {
        if (allowed >> i & 1) {
            add_pairs(valid, (qn_trait[]){(qn_trait)(i / 12), (qn_trait)(i / 6 % 2),
                                          (qn_trait)(i / 3 % 2), (qn_trait)(i % 3)});
        }
    }
    QN_ASSERT_EQ(memcmp(covered, valid, sizeof valid), 0);
    QN_ASSERT_LE(self->found.count, KINDS / 2);
}

TEST(a_pairwise_set_is_valid_and_has_every_valid_pair) {
    assert_status(RUN(covers_the_valid_pairs, NULL, .seed = 1, .tests = 1000), QN_PASSED);
}

TEST(a_conflict_names_only_the_rules_that_take_part) {
    problem self = {0};
    assert_true(pose(&self, few(), "a; red or c; a implies b; not b"));
    qn_text_add_conflict(&self.text, &self.attributes, &self.formula);
    assert_contains(self.text.items, "\"a\"");
    assert_contains(self.text.items, "\"a implies b\"");
    assert_contains(self.text.items, "\"not b\"");
    assert_lacks(self.text.items, "red");
    release(&self);
}

TEST(a_wrong_formula_gives_its_column_and_a_suggestion) {
    char deep[1000] = "";
    memset(deep, '(', sizeof deep - 1);
    const char *const rows[][2] = {
        {"a; b and colour = red", "\"b and colour = red\", column 7: no attribute or value is "
                                  "named colour; did you mean color?"},
        {"color = gren", "column 9: color has no value gren; did you mean green?"},
        {"exactly_on(a, b)", "did you mean exactly_one?"},
        {"(a or b", "column 8: expected a closing bracket"},
        {"a b", "column 3: expected and, or"},
        {deep, "past the limit of 200"},
    };
    FOR_EACH (row, rows) {
        problem self = {0};
        assert_false(pose(&self, few(), (*row)[0]));
        assert_contains(self.error.items, (*row)[1]);
        release(&self);
    }
}
