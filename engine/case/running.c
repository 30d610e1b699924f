#include "case/running.h"

#include "case/sanitizers.h"
#include "case/span.h"
#include "case/threads.h"
#include "feedback/guidance.h"
#include "platform/hooks/counters.h"
#include "platform/hooks/hooks.h"
#include "platform/jumps.h"
#include "platform/sampler.h"

#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

_Thread_local qn_running *qn_current;

void qn_catch_leaving(const qn_verdict *failure) {
    qn_fail_in_passing(failure);
    siglongjmp(*qn_current->exit, 1);
}

/* It may come from a handler of the host's, which would have unblocked its signal. */
static void on_foreign_jump(void *unused) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGALRM};
    (void)unused;
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < QN_COUNT(faults); i++) {
        sigaddset(&signals, faults[i]);
    }
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    qn_verdict failure;
    qn_verdict_fail(
        &failure, QN_CAUSE_ASSERTION, 0,
        "left the property by a longjmp, as another framework's assertion or skip does");
    qn_catch_leaving(&failure);
}

void qn_leave(qn_running *run) {
    qn_counters_.refuses = NULL;
    if (run->children.is_child) {
        qn_children_tell_parent(&run->children, &run->outcome->verdict);
    }
    if (run->body.language != NULL) {
        run->body.language->leave();
    }
    siglongjmp(*run->exit, 1);
}

void qn_end_case(qn_running *run, qn_verdict_kind kind, const char *format, ...) {
    if (run->outcome->verdict.kind == QN_VERDICT_PASSED) {
        const qn_draw_site_ *site = run->site;
        va_list arguments;
        va_start(arguments, format);
        qn_verdict_vset(&run->outcome->verdict, kind, site != NULL ? site->file : NULL,
                        site != NULL ? site->line : 0, format, arguments);
        va_end(arguments);
    }
    qn_leave(run);
}

qn_local *qn_case_local(qn_running *run, const size_t *kind) {
    qn_local *local = run->locals;
    while (local != NULL && local->kind != kind) {
        local = local->next;
    }
    if (local == NULL) {
        local = memset(qn_case_take(run, *kind), 0, *kind);
        *local = (qn_local){kind, run->locals};
        run->locals = local;
    }
    return local;
}

void qn_call_guarded(qn_running *run, void (*fn)(void *arg), void *arg) {
    sigjmp_buf exit;
    run->exit = &exit; /* NOLINT(clang-analyzer-core.StackAddressEscape) */
    if (sigsetjmp(exit, 0) != 0) {
        return;
    }
    if (run->body.language != NULL) {
        run->body.language->call(fn, arg);
    } else {
        fn(arg);
    }
}

static void take_messages(void *run) {
    qn_take_messages(run);
}

static void call_body(qn_running *run) {
    const unsigned messages = qn_threads.messages;
    qn_threads_begin_case(run);
    __attribute__((cleanup(qn_jump_trap_clear))) qn_jump_trap trap;
    qn_jump_trap_set(&trap, on_foreign_jump);
    qn_call_guarded(run, run->body.call, run->body.user);
    for (qn_counters_.refuses = NULL; run->deferred.len > 0; qn_counters_.refuses = NULL) {
        const qn_deferred last = run->deferred.items[--run->deferred.len];
        qn_call_guarded(run, last.fn, last.arg);
    }
    qn_threads_end_case(run);
    if (qn_threads.messages != messages) {
        qn_call_guarded(run, take_messages, run);
    }
}

static void open_root(qn_running *run, const qn_tree *proposal) {
    qn_tree *record = run->record;
    qn_tree_clear(record);
    *QN_PUSH(&record->shapes) = (qn_shape){.kind = QN_NODE_GROUP};
    *QN_PUSH(&record->nodes) = (qn_node){0};
    qn_frame *root = run->frames.items;
    *root = (qn_frame){0};
    run->frames.len = 1;
    run->depth = run->level = 1;
    run->proposed_shapes = NULL;
    if (proposal != NULL && proposal->nodes.len > 0) {
        run->proposed_shapes = proposal->shapes.items;
        root->span.next = proposal->nodes.items + 1;
        root->span.end = proposal->nodes.items + proposal->nodes.items->size;
    }
}

static void begin_case(qn_running *run, const qn_input *input) {
    qn_outcome *outcome = run->outcome;
    outcome->verdict.kind = QN_VERDICT_PASSED;
    outcome->targets.len = 0;
    outcome->features.len = 0;
    outcome->labels.len = 0;
    outcome->classes.len = 0;
    outcome->starts = 0;
    outcome->start_sites = 0;
    outcome->chances = (qn_chances){0};
    outcome->shortfall = 0;
    outcome->assumptions = 0;
    outcome->size = input->size;
    outcome->has_read_size = false;
    outcome->has_run_program = false;
    outcome->has_no_candidate = false;

    run->input = input;
    run->mode = input->mode;
    run->filler.simplest = input->mode == QN_MODE_REPLAY;
    run->filler.is_typical = input->mode == QN_MODE_TYPICAL;
    run->filler.reach = input->reach;
    run->filler.copy_from = 0;
    run->filler.packed_items = 0;
    run->packed_items = 0;
    run->functions.kept_bytes = 0;
    qn_filler_seed(&run->filler, input->seed);
    if (input->mode == QN_MODE_RANDOM) {
        run->filler.turn = (uint32_t)input->step;
        run->filler.run_seed = (uint32_t)input->held_seed;
    }
    run->site = NULL;
    run->flags = 0;
    run->recursion = NULL;
    run->sealed_frames = 0;
    run->in_pure_function = false;
    run->has_stopped_drawing = false;
    run->cursors.len = 0;
    run->functions.in_result = false;
    run->locals = NULL;
    run->script_left = 0;
    run->start = input->start;

    run->turn ^= 1;
    qn_arena_reset(&run->generators[run->turn]);
    qn_arena_reset(&run->values);
    open_root(run, input->proposal);
}

static void gather_calls(qn_running *run) {
    qn_nodes *nodes = &run->record->nodes;
    if (nodes->len + run->functions.waiting.len <= QN_MAX_CHOICES) {
        QN_EXTEND(nodes, run->functions.waiting.items, run->functions.waiting.len);
    }
    qn_gather_strays(run->record, &run->functions.gathering);
    run->functions.waiting.len = 0;
    run->functions.has_any = false;
}

static void begin_watching(qn_running *run, bool has_guidance) {
    const qn_input *input = run->input;
    qn_blocks *blocks = &run->blocks;
    blocks->weighs_libc = input->profiling == QN_PROFILE_WEIGHTS;
    blocks->wants_counts = blocks->is_profiled =
        input->profiling == QN_PROFILE_COUNTS || blocks->weighs_libc;
    blocks->wants_coverage = input->is_guided;
    if (has_guidance) {
        qn_guidance_begin_case(blocks, input->mode == QN_MODE_SEARCH || input->notes_comparisons);
    }
    if (blocks->profile != NULL) {
        qn_blocks_begin_case(blocks, input->traced, input->is_timed);
    }
    if (input->profiling == QN_PROFILE_SAMPLES) {
        qn_sampler_start(&run->site); /* the time of a draw is not the subject's */
    }
}

double qn_brevity_of(const qn_running *run) {
    return 1 + 1 / floor(1 + 3 * log2(run->packed_items + (double)qn_tree_len(run->record)));
}

static void score_visits(qn_running *run) {
    const double brevity = qn_brevity_of(run);
    for (qn_feature *each = run->outcome->features.items; each < QN_END(&run->outcome->features);
         each++) {
        each->score = each->kind == QN_FEATURE_VISIT ? brevity : each->score;
    }
    run->has_visits = false;
}

/* Where valid cases are rare, larger ones are found only by way of smaller ones. So a search keeps
 * some outlines of each size. */
static void give_outline(const qn_running *run) {
    enum {
        OUTLINES = 256
    };
    if (run->outcome->verdict.kind == QN_VERDICT_PASSED) {
        const double brevity = qn_brevity_of(run);
        const uint64_t id = qn_hash_mix((uint64_t)qn_real(brevity).integer,
                                        qn_outline_hash(run->record) % OUTLINES);
        qn_give_feature(run->outcome, (qn_feature){id, brevity, QN_FEATURE_STATE});
    }
}

static void end_watching(qn_running *run, bool has_guidance) {
    qn_blocks *blocks = &run->blocks;
    blocks->brevity = qn_brevity_of(run);
    if (has_guidance) {
        qn_guidance_end_case(blocks, run->outcome);
    }
    if (blocks->profile != NULL) {
        qn_blocks_end_case(blocks, run->outcome);
    }
    if (run->input->profiling == QN_PROFILE_SAMPLES) {
        qn_give_samples(blocks, run->outcome, run->printed);
    } else if (blocks->profile != NULL) {
        qn_print_blocks(run->printed, blocks);
    }
}

static void execute(qn_executor *executor, const qn_input *input, qn_tree *record,
                    qn_outcome *outcome, qn_printed *printed) {
    qn_running *run = (qn_running *)executor;
    run->record = record;
    run->outcome = outcome;
    run->printed = printed;
    begin_case(run, input);

    run->outer = qn_current;
    qn_current = run;
    const bool has_guidance = atomic_load_explicit(&qn_hooks_.has_guidance, memory_order_relaxed);
    const bool is_watched = has_guidance || run->blocks.profile != NULL ||
                            (input->profiling == QN_PROFILE_SAMPLES && !qn_has_told_places());
    if (is_watched) {
        begin_watching(run, has_guidance);
    }
    call_body(run);
    if (run->children.mailbox != NULL) {
        qn_children_end_case(&run->children, &outcome->verdict);
    }
    qn_current = run->outer;
    if (is_watched) {
        end_watching(run, has_guidance);
    }
    if (run->has_visits) {
        score_visits(run);
    }

    if (run->depth == 1) {
        qn_tree_close(record, 0);
    } else {
        qn_tree_seal(record);
    }
    if (run->functions.has_any) {
        gather_calls(run);
    }
    if (input->is_guided) {
        give_outline(run);
    }
}

static void on_unmetered_work(void) {
    qn_give_notice(qn_current != NULL ? qn_current->body.notices : NULL, QN_NOTICE_UNMETERED_WORK);
}

static void watch_process(void) {
    qn_children_watch();
    if (qn_hooks_.on_race == NULL) {
        qn_sanitizers_watch();
    }
    qn_hooks_.on_unmetered_work = on_unmetered_work;
}

qn_running *qn_running_create(qn_body body) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_process);
    qn_running *run = QN_NEW(qn_running);
    qn_threads.runners++;
    run->executor.execute = execute;
    run->body = body;
    QN_RESERVE(&run->frames, 1);
    qn_blocks_init(&run->blocks);
    run->key_names = qn_all_key_names();
    return run;
}

void qn_running_destroy(qn_running *run) {
    if (--qn_threads.runners == 0) {
        qn_threads.has_overlap = false;
    }
    QN_RELEASE(&run->frames);
    QN_RELEASE(&run->cursors);
    QN_RELEASE(&run->deferred);
    qn_children_release(&run->children);
    qn_blocks_release(&run->blocks);
    QN_RELEASE(&run->functions.waiting);
    qn_gathering_release(&run->functions.gathering);
    qn_arena_release(&run->values);
    qn_arena_release(&run->generators[0]);
    qn_arena_release(&run->generators[1]);
    free(run);
}
