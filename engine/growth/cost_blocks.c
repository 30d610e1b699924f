/* Each block's runs, and the bytes that each call of libc's mem* and str* functions goes over. A
 * faint loop shows in its own count, however heavy the rest is. The clock checks for what blocks
 * cannot see. */
#include "feedback/places.h"
#include "growth/limits.h"
#include "growth/screen.h"

#include <math.h>

static bool suits(const qn_signs *signs) {
    return signs->is_by_blocks;
}

static void screen(qn_screen *self) {
    const uint64_t n = qn_turns_within(&self->curves, 2 * QN_BLOCK_TURNS);
    qn_screen_between(self, n / 2, n);
}

static double work(const qn_signs *signs, const qn_tree *record, const qn_outcome *outcome,
                   double ms) {
    return qn_cost_count.work(signs, record, outcome, ms);
}

/* A source function in which some block exceeds the bound. */
typedef struct steep_function {
    uint64_t id; /* of its steepest row, and of those the hottest */
    double runs;
    double exponent;
    uint64_t call; /* that its machine code returns to, or 0 */
    bool is_called_steeply;
    struct steep_function *caller; /* if that is as steep */
} steep_function;

typedef struct locator {
    qn_curves *curves;
    qn_places places;
    QN_VEC(uint64_t) rows; /* that exceed */
    QN_VEC(steep_function) functions;
} locator;

static const char *place_of(locator *self, uint64_t id) {
    return qn_place_of_block(&self->places, qn_block_of(id));
}

static steep_function *function_at(locator *self, const char *place) {
    for (steep_function *each = self->functions.items; each < QN_END(&self->functions); each++) {
        if (qn_in_same_function(place_of(self, each->id), place)) {
            return each;
        }
    }
    /* A loop may have no block of its own, if each begins with inlined code. What it calls stands
     * in. */
    for (steep_function *each = self->functions.items; each < QN_END(&self->functions); each++) {
        if (each->is_called_steeply && qn_in_same_function(place_of(self, each->call), place)) {
            return each;
        }
    }
    return NULL;
}

/* Whether the first block of the machine code round a block is steep too. */
static bool has_steep_entry(const locator *self, uint64_t id) {
    const uint64_t start = qn_function_of_block(qn_block_of(id));
    uint64_t entry = id;
    QN_FOR_ROWS (row, self->curves) {
        entry = row->is_block && start != 0 && qn_block_of(row->id) > start ? QN_MIN(entry, row->id)
                                                                            : entry;
    }
    return start != 0 &&
           qn_judge_row(self->curves, qn_find_row(self->curves, entry), true).answer == QN_EXCEEDS;
}

static void list_functions(locator *self, uint64_t own) {
    const qn_curves *curves = self->curves;
    QN_FOR_ROWS (row, curves) {
        if (row->id == own ||
            (row->is_block && qn_judge_row(curves, row, true).answer == QN_EXCEEDS)) {
            *QN_PUSH(&self->rows) = row->id;
            qn_places_want(&self->places, qn_block_of(row->id));
        }
    }
    for (const uint64_t *id = self->rows.items; id < QN_END(&self->rows); id++) {
        const qn_cost_row *row = qn_find_row(curves, *id);
        const steep_function added = {*id, qn_cost_at(curves, row, curves->count - 1),
                                      .exponent = qn_judge_row(curves, row, true).growth.exponent};
        steep_function *function = function_at(self, place_of(self, *id));
        const double gap = function != NULL ? added.exponent - function->exponent : 0;
        if (function == NULL) {
            *QN_PUSH(&self->functions) = added;
        } else if (fabs(gap) > qn_same_class ? gap > 0 : added.runs > function->runs) {
            *function = added;
        }
    }
}

/* The stack is the same in a smaller member, once the block runs often in that. */
static qn_input traced_input(qn_curves *curves, uint64_t id) {
    const qn_cost_row *row = qn_find_row(curves, id);
    size_t point = curves->count - 1;
    while (point > 0 && curves->points[point].work > qn_light_work / 4 &&
           qn_cost_at(curves, row, point - 1) > qn_least_count &&
           (point < 2 || qn_is_steep(curves, row, point - 2, point - 1))) {
        point--;
    }
    if (curves->pattern != NULL && curves->input.size != curves->points[point].extent.size) {
        qn_measure(curves, curves->points[point].n);
    }
    qn_input input = curves->input;
    input.traced = qn_block_of(id);
    return input;
}

static void link_callers(locator *self) {
    steep_function *const end = QN_END(&self->functions);
    for (steep_function *each = self->functions.items; each < end && self->functions.len > 1;
         each++) {
        const qn_input input = traced_input(self->curves, each->id);
        each->call =
            qn_run_again(self->curves, &input, NULL) ? self->curves->outcome->traced_caller : 0;
        each->is_called_steeply = each->call != 0 && has_steep_entry(self, each->id);
        qn_places_want(&self->places, each->call);
    }
    place_of(self,
             self->functions.items->id); /* looks all of those up, so that no text moves later */
    for (steep_function *each = self->functions.items; each < end && self->functions.len > 1;
         each++) {
        const char *const chains[] = {place_of(self, each->id), place_of(self, each->call)};
        for (size_t i = 0; i < QN_COUNT(chains); i++) {
            for (const char *place = chains[i]; place != NULL && each->caller == NULL;
                 place = qn_inlining_place(place)) {
                steep_function *caller = function_at(self, place);
                const bool is_as_steep = caller != NULL && caller != each &&
                                         caller->exponent >= each->exponent - qn_same_class;
                each->caller = is_as_steep ? caller : NULL;
            }
        }
    }
}

/* A function that is called n^2 times is not the cause: the loop that calls it is. Of functions
 * that call each other, the first stands for all. */
static const steep_function *cause_of(const locator *self, const steep_function *function) {
    for (size_t i = 0; i < self->functions.len && function->caller != NULL; i++) {
        function = function->caller;
    }
    const steep_function *first = function;
    for (const steep_function *each = function->caller; each != NULL && each != function;
         each = each->caller) {
        first = each < first ? each : first;
    }
    return first;
}

static void locate(qn_curves *curves, const qn_cost_row *row, qn_cause_name *name) {
    if (!row->is_block) {
        qn_cost_time.locate(curves, row, name);
        return;
    }
    const uint64_t own = row->id;
    locator self = {.curves = curves};
    list_functions(&self, own);
    link_callers(&self);
    const steep_function *cause = cause_of(&self, function_at(&self, place_of(&self, own)));
    qn_text_add(&name->place, place_of(&self, cause->id));
    qn_text_add(&name->source, qn_file_of_block(&self.places, qn_block_of(cause->id)));
    name->traced_row = cause->id;
    qn_trace_callers(curves, traced_input(curves, cause->id), name);
    for (const uint64_t *id = self.rows.items; id < QN_END(&self.rows); id++) {
        const steep_function *function = function_at(&self, place_of(&self, *id));
        if (cause_of(&self, function) == cause) {
            *qn_index_at(&name->rows, *id) = 0;
        }
        if (cause_of(&self, function) == cause && function != cause && function->id == *id) {
            qn_texts_add(&name->partners, place_of(&self, *id));
        }
    }
    QN_RELEASE(&self.rows);
    QN_RELEASE(&self.functions);
    qn_places_release(&self.places);
}

const qn_cost_kind qn_cost_blocks = {.name = "blocks",
                                     .suits = suits,
                                     .judges_blocks = true,
                                     .screen = screen,
                                     .work = work,
                                     .locate = locate,
                                     .check = &qn_cost_time};
