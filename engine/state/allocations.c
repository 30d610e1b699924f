/* quench/allocation.h: draws which allocations fail, by their numbers, and counts them off. */
#include <quench/allocation.h>

#include "feedback/places.h"
#include "gen/gen.h"
#include "platform/hooks/counters.h"
#include "platform/symbols.h"

#include <quench/case.h>

enum {
    MOST_FAILURES = 16,
    GREATEST_NUMBER = 1000000,
    /* A failure on the way out of another comes within so many allocations. */
    NEAR = 3,
    SYSTEM_MODULES = 2
};

typedef struct refusals {
    qn_local local;
    qn_native_list numbers;
    int count;
    uint32_t turns;    /* of qn_fail_allocations in this case */
    qn_module library; /* all zeros for any */
} refusals;

static refusals *refusals_of(qn_running *run) {
    static const size_t kind = sizeof(refusals);
    return (refusals *)qn_case_local(run, &kind);
}

static bool find_module(const char *name, qn_module *module) {
    for (size_t number = 0; qn_module_numbered(number, module); number++) {
        const char *slash = strrchr(module->path, '/');
        if (strstr(slash != NULL ? slash : module->path, name) != NULL && module->path[0] != '\0') {
            return true;
        }
    }
    *module = (qn_module){0};
    return false;
}

static bool is_in(const qn_module *module, uintptr_t address) {
    return address >= module->start && address < module->end;
}

/* libc allocates much on first use alone, which would not repeat. */
static bool is_systems(uintptr_t caller) {
    static _Thread_local qn_module modules[SYSTEM_MODULES];
    static _Thread_local bool are_found;
    if (!are_found) {
        find_module("/libc.so", &modules[0]);
        find_module("/ld-", &modules[1]);
        are_found = true;
    }
    return is_in(&modules[0], caller) || is_in(&modules[1], caller);
}

static void note_failure(int number, uintptr_t caller) {
    static const char *const suffixes[] = {"th", "st", "nd", "rd"};
    const qn_symbol symbol = qn_symbol_at(caller - 1);
    qn_text place = {0};
    qn_text_add_place(&place, &symbol, false);
    qn_note("the %d%s allocation, in %s, failed", number,
            suffixes[number % 10 < 4 && number % 100 / 10 != 1 ? number % 10 : 0],
            qn_text_string(&place));
    QN_RELEASE(&place);
}

static bool refuses(uintptr_t caller) {
    qn_running *run = qn_current;
    if (qn_is_allocating || run == NULL || is_systems(caller)) {
        return false;
    }
    refusals *self = refusals_of(run);
    if (self->library.end != 0 && !is_in(&self->library, caller)) {
        return false;
    }
    self->count += self->count <= GREATEST_NUMBER;
    qn_chances *chances = &run->outcome->chances;
    chances->allocations = QN_MAX(chances->allocations, (uint32_t)self->count);
    bool fails = false;
    for (size_t i = 0; i < self->numbers.len; i++) {
        fails |= ((const int *)self->numbers.items)[i] == self->count;
    }
    if (fails && run->printed != NULL) {
        qn_counters_.refuses = NULL;
        note_failure(self->count, caller);
        qn_counters_.refuses = refuses;
    }
    return fails;
}

/* Mostly one failure, anywhere among as many allocations as earlier cases made. A case that asks
 * many times, as a machine does, needs some of its calls to succeed. */
static qn_native_list fresh_numbers(qn_running *run, uint32_t turn) {
    qn_rng *rng = qn_filler_rng(&run->filler);
    const uint32_t rarity = turn == 0 ? 1 : 1U << qn_hash_mix(0, run->input->seed) % 5;
    qn_native_list list = {qn_case_take(run, MOST_FAILURES * sizeof(int)), 0};
    const uint32_t usual = QN_MAX(run->input->chances.allocations, 1U);
    uint64_t number = qn_rng_one_in(rng, 4) ? qn_rng_magnitude(rng, 2 * (uint64_t)usual)
                                            : 1 + qn_rng_below(rng, usual);
    for (bool goes_on = !qn_rng_one_in(rng, 6) && qn_rng_one_in(rng, rarity);
         goes_on && list.len < MOST_FAILURES && number <= GREATEST_NUMBER;
         goes_on = qn_rng_one_in(rng, 3)) {
        ((int *)list.items)[list.len++] = (int)number;
        number += 1 + qn_rng_below(rng, qn_rng_one_in(rng, 2) ? NEAR : usual);
    }
    return list;
}

static void draw_numbers(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    (void)gen;
    const qn_gen *numbers = qn_list(qn_logarithmic(qn_int(1, GREATEST_NUMBER)), 0, MOST_FAILURES);
    const uint32_t turn = refusals_of(run)->turns++;
    if (qn_is_gap(run, slot) && run->mode != QN_MODE_REPLAY) {
        const qn_native_list fresh = fresh_numbers(run, turn);
        qn_gen_draw_value(numbers, run, slot, &fresh, out);
    } else {
        qn_gen_draw(numbers, run, slot, out);
    }
}

void qn_choose_refusals_(bool may_fail, const char *library) {
    static const qn_gen_ops ops = {draw_numbers, NULL, NULL};
    static const qn_draw_site_ site = {QN_FAILING_ALLOCATIONS, NULL, 0, false,
                                       QN_TYPE_INIT_("a list", *(qn_native_list *)0)};
    qn_counters_.refuses = NULL;
    qn_running *run = may_fail ? qn_running_for("qn_fail_allocations") : NULL;
    if (run == NULL) {
        return;
    }
    refusals *self = refusals_of(run);
    self->library = (qn_module){0};
    if (library != NULL && (library[0] == '\0' || !find_module(library, &self->library))) {
        qn_end_case(run, QN_VERDICT_MISUSE,
                    "qn_fail_allocations_in: the program has no shared library with \"%s\" in its "
                    "file's name",
                    library);
    }
    qn_draw_(&site, qn_gen_new(sizeof(qn_gen), &ops, site.type, (qn_shape){0}), &self->numbers);
    self->count = 0;
    qn_counters_.refuses = refuses;
}
