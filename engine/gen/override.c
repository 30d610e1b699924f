/* quench/custom.h: users' own shrinkers and printers. A shrinker is called as a neighbor is: the
 * pass leaves a directive on a node, and the generator obeys it when it is drawn. */
#include "gen/gen.h"

#include <quench/custom.h>

typedef struct override_gen {
    qn_gen gen;
    const qn_gen *inner;
    qn_shrinker_fn *shrinker; /* NULL for none at all */
    qn_printer_fn *printer;
    void *user;
} override_gen;

static bool encode_inner(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    return qn_gen_encode(((const override_gen *)gen)->inner, run, key, value);
}

static void draw_candidate(const override_gen *self, qn_running *run, qn_slot slot, void *out) {
    const qn_checkpoint before = qn_checkpoint_of(run);
    void *value = qn_case_take(run, self->gen.type.size);
    qn_gen_draw_unseen(self->inner, run, slot, value);
    qn_rewind_record(run, before);
    run->in_pure_function = true;
    run->outcome->has_no_candidate = !self->shrinker(value, run->input->candidate, self->user);
    run->in_pure_function = false;
    if (run->outcome->has_no_candidate || !qn_gen_draw_value(self->inner, run, slot, value, out)) {
        qn_end_case(run, QN_VERDICT_DISCARDED,
                    "the shrinker of %s gave no value that its generator can", run->site->name);
    }
}

/* Of several round one value, the outermost decides. */
static void draw_frozen(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const override_gen *self = (const override_gen *)gen;
    const bool shrinks =
        self->shrinker != NULL && ((run->flags | slot.flags) & QN_SHAPE_FROZEN) == 0;
    slot.flags |= QN_SHAPE_FROZEN | (shrinks ? QN_SHAPE_HAS_SHRINKER : 0);
    if (shrinks && slot.proposed != NULL &&
        (qn_proposed_shape(run, slot)->flags & QN_SHAPE_CALL_SHRINKER) != 0) {
        draw_candidate(self, run, slot, out);
    } else {
        qn_gen_draw(self->inner, run, slot, out);
    }
}

static void draw_printed(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    qn_gen_draw_unseen(((const override_gen *)gen)->inner, run, slot, out);
}

static void print_by_user(const qn_gen *gen, const void *value, qn_printed *printed) {
    const override_gen *self = (const override_gen *)gen;
    char *text = NULL;
    size_t len = 0;
    FILE *file = qn_allocated(open_memstream(&text, &len));
    self->printer(file, value, self->user);
    (void)fclose(file);
    qn_print_token(printed, QN_TOKEN_WORD, text);
    free(text);
}

static const qn_gen_ops frozen_ops = {draw_frozen, NULL, encode_inner};
static const qn_gen_ops printed_ops = {draw_printed, print_by_user, encode_inner};

static const qn_gen *new_override(const qn_gen_ops *ops, override_gen fields) {
    override_gen *self = qn_gen_wrap(sizeof *self, ops, fields.inner);
    fields.gen = self->gen;
    *self = fields;
    return &self->gen;
}

const qn_gen *qn_with_shrinker(const qn_gen *gen, qn_shrinker_fn *shrinker, void *user) {
    const qn_gen *refusal = qn_gen_refuse_opaque(gen, "qn_with_shrinker");
    if (refusal != NULL || shrinker == NULL) {
        return refusal != NULL ? refusal : qn_gen_invalid("qn_with_shrinker: the function is NULL");
    }
    return new_override(&frozen_ops,
                        (override_gen){.inner = gen, .shrinker = shrinker, .user = user});
}

const qn_gen *qn_no_shrink(const qn_gen *gen) {
    const qn_gen *refusal = qn_gen_refuse(gen, "qn_no_shrink");
    return refusal != NULL ? refusal : new_override(&frozen_ops, (override_gen){.inner = gen});
}

const qn_gen *qn_with_printer(const qn_gen *gen, qn_printer_fn *printer, void *user) {
    const qn_gen *refusal = qn_gen_refuse(gen, "qn_with_printer");
    if (refusal != NULL || printer == NULL) {
        return refusal != NULL ? refusal : qn_gen_invalid("qn_with_printer: the function is NULL");
    }
    return new_override(&printed_ops,
                        (override_gen){.inner = gen, .printer = printer, .user = user});
}
