#include "threads/schedule.h"

#include "gen/gen.h"

#include <quench/threads.h>

enum {
    MOST_TURNS = 1000,
    MOST_STEPS = 1000000,
    /* One random schedule in so many has many short turns, of at most so many steps. */
    BUSY_ODDS = 5,
    MOST_BUSY_TURNS = 100,
    SHORT_STEPS = 8
};

typedef struct schedule_gen {
    qn_gen gen;
    uint32_t threads;
} schedule_gen;

static int fresh_steps(qn_rng *rng, uint32_t usual) {
    return qn_rng_one_in(rng, 5)   ? 0
           : qn_rng_one_in(rng, 4) ? (int)qn_rng_magnitude(rng, usual)
                                   : 1 + (int)qn_rng_below(rng, usual);
}

/* Most races need only one or two preemptions at the right places, as Burckhardt and others found
 * for PCT. So there are few, anywhere among as many switch points as earlier cases had. */
static qn_turns fresh_turns(qn_running *run, uint32_t threads) {
    qn_rng *rng = qn_filler_rng(&run->filler);
    const qn_chances *usual = &run->input->chances;
    const uint32_t steps = QN_MIN(QN_MAX(usual->switch_points, 2U), (uint32_t)MOST_STEPS);
    const bool is_busy = qn_rng_one_in(rng, BUSY_ODDS);
    size_t len = is_busy ? qn_rng_magnitude(rng, MOST_BUSY_TURNS) : 1;
    while (len < MOST_TURNS && !qn_rng_one_in(rng, 2)) {
        len++;
    }
    threads = QN_MAX(threads, usual->threads);
    qn_turn *turns = qn_case_take(run, len * sizeof *turns);
    uint32_t thread = qn_rng_below(rng, threads);
    for (size_t i = 0; i < len; i++) {
        turns[i].thread = (int)thread;
        turns[i].steps =
            is_busy ? (int)qn_rng_magnitude(rng, SHORT_STEPS) : fresh_steps(rng, steps);
        thread = (thread + 1 + qn_rng_below(rng, threads - 1)) % threads;
    }
    return (qn_turns){turns, len};
}

static void draw_turns(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const qn_gen *steps = qn_logarithmic(qn_int(0, MOST_STEPS));
    const qn_gen *turns =
        qn_list(QN_STRUCT(qn_turn, QN_FIELD(qn_turn, thread, qn_int(0, QN_MAX_THREADS - 1)),
                          QN_FIELD(qn_turn, steps, steps)),
                0, MOST_TURNS);
    if (qn_is_gap(run, slot) && run->mode != QN_MODE_REPLAY) {
        const qn_turns fresh = fresh_turns(run, ((const schedule_gen *)gen)->threads);
        qn_gen_draw_value(turns, run, slot, &fresh, out);
    } else {
        qn_gen_draw(turns, run, slot, out);
    }
}

qn_turns qn_draw_schedule(size_t threads) {
    static const qn_gen_ops ops = {draw_turns, NULL, NULL};
    static const qn_draw_site_ site = {QN_SCHEDULE, NULL, 0, false,
                                       QN_TYPE_INIT_("a list", *(qn_turns *)0)};
    schedule_gen *self = qn_gen_new(sizeof *self, &ops, site.type, (qn_shape){0});
    self->threads = (uint32_t)threads;
    qn_turns turns;
    qn_draw_(&site, &self->gen, &turns);
    return turns;
}
