/* quench/function.h. A function records a table of calls, and a default result.
 *
 * The proposal's entries are decoded when it is drawn, and each is recorded, as a stray, when it is
 * first called: so a table has just the calls that were made. A call that has no entry gets a fresh
 * one, or in a replay the default. */
#include "gen/gen.h"

#include "choice/scalar.h"
#include "gen/set.h"

#include <quench/function.h>

typedef struct function_gen {
    qn_gen gen;
    qn_shape table;
    qn_shape call;
    const qn_gen *argument; /* may be NULL */
    const qn_gen *result;
} function_gen;

enum {
    CALLS,
    DEFAULT,
    ARGUMENT,
    RESULT
};

static const char *const names[] = {"calls", "default", "argument", "result"};

typedef struct entry {
    void *argument;
    void *result;
    qn_node *nodes; /* NULL once they are recorded */
    struct entry *next;
} entry;

struct qn_fn {
    const function_gen *gen;
    uint32_t table; /* its node */
    uint32_t flags; /* that the table's nodes inherit */
    void *otherwise;
    qn_set entries; /* by the hash of the argument */
    entry *first;
    entry **last;
};

static qn_slot find(qn_running *run, qn_span *span, int name) {
    return qn_span_find(run, span, qn_key_of(names[name]));
}

/* Draws a call, from the slot or else for `given`, and takes it out of the record again. Returns
 * NULL if the argument has an entry already. */
static entry *draw_entry(qn_fn *fn, qn_running *run, qn_slot slot, const void *given) {
    const function_gen *gen = fn->gen;
    const qn_checkpoint before = qn_checkpoint_of(run);
    const size_t mark = qn_printed_mark(run->printed);
    entry *made = qn_case_take(run, sizeof *made);
    *made = (entry){.argument = qn_case_take(run, gen->argument->type.size),
                    .result = qn_case_take(run, gen->result->type.size)};
    qn_span span;
    slot.flags = fn->flags | QN_SHAPE_STRAY;
    qn_span_open(run, &span, slot, &gen->call, fn->table);
    qn_print_token(run->printed, QN_TOKEN_ARROW, "");
    if (given != NULL) {
        qn_gen_draw_value(gen->argument, run, find(run, &span, ARGUMENT), given, made->argument);
    } else {
        qn_gen_draw(gen->argument, run, find(run, &span, ARGUMENT), made->argument);
    }
    run->functions.in_result = true;
    qn_gen_draw(gen->result, run, find(run, &span, RESULT), made->result);
    run->functions.in_result = false;
    qn_print_end(run->printed);
    qn_span_close(run, &span);

    const size_t bytes = (run->record->nodes.len - before.nodes) * sizeof(qn_node);
    made->nodes = memcpy(qn_case_take(run, bytes), run->record->nodes.items + before.nodes, bytes);
    run->functions.kept_bytes = run->record->packed.bytes.len;
    qn_rewind_record(run, before);
    uint64_t hash = 0;
    qn_gen_hash_value(gen->argument, run, made->argument, &hash);
    if (!qn_set_add(&fn->entries, run, hash, made)) {
        qn_printed_rewind(run->printed, mark);
        return NULL;
    }
    *fn->last = made;
    fn->last = &made->next;
    return made;
}

/* Calls of a function whose draw was taken back, as by a filter, must not go to this one's table.
 */
static void forget_calls_from(qn_running *run, uint32_t table) {
    qn_nodes *waiting = &run->functions.waiting;
    size_t kept = 0;
    for (size_t at = 0, size = 0; at < waiting->len; at += size) {
        size = waiting->items[at].size;
        if (waiting->items[at].value.integer < table) {
            memmove(waiting->items + kept, waiting->items + at, size * sizeof(qn_node));
            kept += size;
        }
    }
    waiting->len = kept;
}

static void draw_table(qn_fn *fn, qn_running *run, qn_slot slot) {
    qn_span span;
    qn_span_open(run, &span, slot, &fn->gen->table, 0);
    fn->table = span.node;
    fn->flags = run->flags;
    forget_calls_from(run, span.node);
    while (span.next != span.end && fn->gen->argument != NULL) {
        draw_entry(fn, run, qn_span_next(&span), NULL);
    }
    qn_span_close(run, &span);
}

static void draw_function(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const function_gen *self = (const function_gen *)gen;
    if (run->functions.in_result) {
        qn_end_case(
            run, QN_VERDICT_MISUSE,
            "qn_function: a result cannot contain a function; take a struct of both arguments");
    }
    qn_fn *fn = qn_case_take(run, sizeof *fn);
    *fn = (qn_fn){
        .gen = self, .otherwise = qn_case_take(run, self->result->type.size), .last = &fn->first};
    run->functions.has_any = true;
    qn_span span;
    qn_span_open(run, &span, slot, &gen->shape, 0);
    qn_print_token(run->printed, QN_TOKEN_LIST, "");
    draw_table(fn, run, find(run, &span, CALLS));
    qn_print_token(run->printed, QN_TOKEN_ARROW, "");
    qn_print_token(run->printed, QN_TOKEN_WORD, "_");
    run->functions.in_result = true;
    qn_gen_draw(self->result, run, find(run, &span, DEFAULT), fn->otherwise);
    run->functions.in_result = false;
    qn_print_end(run->printed);
    qn_print_end(run->printed);
    qn_span_close(run, &span);
    memcpy(out, &fn, sizeof fn);
}

static bool encode_function(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const function_gen *self = (const function_gen *)gen;
    const qn_fn *fn = NULL;
    memcpy(&fn, value, sizeof fn);
    if (fn == NULL || !qn_arena_owns(&run->values, fn) ||
        fn->gen->gen.shape.tag != gen->shape.tag) {
        return false;
    }
    const uint32_t top = qn_encode_node(run, &gen->shape, key, qn_integer(0));
    const uint32_t table =
        qn_encode_node(run, &self->table, qn_key_of(names[CALLS]), qn_integer(0));
    bool is_encoded = true;
    for (const entry *call = fn->first; call != NULL && is_encoded; call = call->next) {
        const uint32_t node = qn_encode_node(run, &self->call, 0, qn_integer(0));
        is_encoded =
            qn_gen_encode(self->argument, run, qn_key_of(names[ARGUMENT]), call->argument) &&
            qn_gen_encode(self->result, run, qn_key_of(names[RESULT]), call->result);
        qn_tree_close(run->record, node);
    }
    qn_tree_close(run->record, table);
    is_encoded =
        is_encoded && qn_gen_encode(self->result, run, qn_key_of(names[DEFAULT]), fn->otherwise);
    qn_tree_close(run->record, top);
    return is_encoded;
}

static const qn_gen_ops function_ops = {draw_function, NULL, encode_function};

const qn_gen *qn_function(const qn_gen *argument, const qn_gen *result) {
    const qn_gen *refusal = qn_gen_refuse(result, "qn_function");
    if (refusal == NULL && argument != NULL) {
        refusal = qn_gen_refuse_opaque(argument, "qn_function's argument");
    }
    if (refusal != NULL) {
        return refusal;
    }
    function_gen *self = qn_gen_new(sizeof *self, &function_ops, QN_POINTER_TYPE("qn_fn *"),
                                    qn_span_shape(QN_NODE_GROUP, QN_TAG_FUNCTION, 0, 0));
    self->argument = argument;
    self->result = result;
    qn_gen_add_part(&self->gen, result);
    if (argument != NULL) {
        qn_gen_add_part(&self->gen, argument);
    }
    self->table = qn_span_shape(QN_NODE_LIST, qn_tag_mix(self->gen.shape.tag, CALLS), 0, 0);
    self->table.flags = QN_SHAPE_TABLE;
    self->call = qn_span_shape(QN_NODE_GROUP, qn_tag_mix(self->gen.shape.tag, ARGUMENT), 0, 0);
    for (size_t i = 0; i < QN_COUNT(names); i++) {
        qn_learn_key(qn_all_key_names(), qn_key_of(names[i]), names[i]);
    }
    return &self->gen;
}

static void check_call(qn_running *run, const qn_fn *fn, const qn_type *argument,
                       const qn_type *result) {
    if (fn == NULL || !qn_arena_owns(&run->values, fn)) {
        qn_end_case(run, QN_VERDICT_MISUSE, "QN_CALL: this case has not drawn that function");
    }
    const function_gen *gen = fn->gen;
    if ((argument == NULL) != (gen->argument == NULL)) {
        qn_end_case(run, QN_VERDICT_MISUSE, "this function is called by %s",
                    argument == NULL ? "QN_CALL, with an argument" : "QN_CALL_VOID");
    }
    if (argument != NULL && !qn_type_fits(argument, &gen->argument->type)) {
        qn_end_case(run, QN_VERDICT_MISUSE,
                    "QN_CALL: the argument is %s, but the function takes %s",
                    qn_type_text(argument), qn_type_text(&gen->argument->type));
    }
    if (!qn_type_fits(result, &gen->result->type)) {
        qn_end_case(run, QN_VERDICT_MISUSE,
                    "QN_CALL: the result is declared as %s, but the function gives %s",
                    qn_type_text(result), qn_type_text(&gen->result->type));
    }
}

static entry *draw_fresh_entry(qn_fn *fn, qn_running *run, const void *argument) {
    static const qn_draw_site_ site = {.name = "a function's result"};
    const qn_draw_site_ *outer_site = run->site;
    const bool was_pure = run->in_pure_function;
    qn_printed *printed = run->printed;
    run->site = &site;
    run->in_pure_function = false;
    run->printed = NULL;
    entry *made = draw_entry(fn, run, (qn_slot){0}, argument);
    run->site = outer_site;
    run->in_pure_function = was_pure;
    run->printed = printed;
    return made;
}

/* In the middle of a draw the record may be inside a list, or be taken back, so the call waits. */
static void record_call(qn_running *run, entry *call) {
    const size_t recorded = run->record->nodes.len + run->functions.waiting.len;
    if (recorded + call->nodes->size > QN_MAX_CHOICES) {
        qn_end_case(run, QN_VERDICT_DISCARDED, "the case drew more than %d values", QN_MAX_CHOICES);
    }
    QN_EXTEND(run->site == NULL ? &run->record->nodes : &run->functions.waiting, call->nodes,
              call->nodes->size);
    call->nodes = NULL;
}

const void *qn_call(qn_fn *fn, qn_type argument_type, const void *argument, qn_type result_type) {
    qn_running *run = qn_running_for("QN_CALL");
    if (run == NULL) {
        return memset(qn_gen_memory(result_type.size), 0, result_type.size);
    }
    check_call(run, fn, argument != NULL ? &argument_type : NULL, &result_type);
    uint64_t hash = 0;
    if (argument == NULL || !qn_gen_hash_value(fn->gen->argument, run, argument, &hash)) {
        return fn->otherwise;
    }
    entry *call = qn_set_find(&fn->entries, hash);
    if (call == NULL && run->input->mode != QN_MODE_REPLAY) {
        call = draw_fresh_entry(fn, run, argument);
    }
    if (call != NULL && call->nodes != NULL) {
        record_call(run, call);
    }
    return call != NULL ? call->result : fn->otherwise;
}
