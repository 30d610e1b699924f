#include "describe/described.h"

#include <quench/case.h>
#include <quench/target.h>

const qn_trait *qn_traits_of_value(qn_running *run, const qn_wanted_description *wanted,
                                   const void *value) {
    void *description = qn_alloc(wanted->attributes->size);
    qn_trait *traits = qn_case_take(run, wanted->attributes->list.len * sizeof *traits);
    run->in_pure_function = true;
    wanted->from->describe(description, value, wanted->from->user);
    run->in_pure_function = false;
    const qn_attribute *wrong = qn_traits_load(wanted->attributes, description, traits);
    if (wrong != NULL) {
        qn_end_case(run, QN_VERDICT_MISUSE,
                    "`describe` gave %s a value that its QN_ENUM or QN_UNION does not list",
                    wrong->path);
    }
    return traits;
}

const qn_gen *qn_generator_for_wanted(qn_running *run, const qn_wanted_description *wanted) {
    const qn_described *from = wanted->from;
    void *description = qn_alloc(wanted->attributes->size);
    qn_traits_store(wanted->attributes, wanted->traits, description);
    const qn_gen *gen =
        from->generator_for != NULL ? from->generator_for(description, from->user) : NULL;
    const qn_gen *refusal =
        gen != NULL ? qn_gen_refuse(gen, "the generator for a description") : NULL;
    if (refusal != NULL) {
        qn_end_case(run, QN_VERDICT_MISUSE, "%s", refusal->mistake);
    }
    if (gen != NULL && !qn_type_fits(&from->gen.type, &gen->type)) {
        qn_end_case(run, QN_VERDICT_MISUSE,
                    "the generator for a description gives %s, but the plain one gives %s",
                    qn_type_text(&gen->type), qn_type_text(&from->gen.type));
    }
    return gen;
}

/* Ends a case that has another description than the wanted one. That description becomes a feature,
 * and so a place to search on from. */
_Noreturn static void report_closeness(qn_running *run, const qn_wanted_description *wanted,
                                       const qn_trait *traits, size_t matches) {
    uint64_t id = 1;
    for (size_t i = 0; i < wanted->attributes->list.len; i++) {
        id = qn_hash_mix(id, (uint64_t)traits[i]);
    }
    qn_outcome *outcome = run->outcome;
    outcome->targets.len = 0;
    qn_maximize(matches);
    *QN_PUSH(&outcome->features) = (qn_feature){id, (double)matches, QN_FEATURE_STATE};
    qn_leave(run);
}

const qn_wanted_description **qn_wanted_by(qn_running *run) {
    struct request {
        qn_local local;
        const qn_wanted_description *wanted;
    };
    static const size_t kind = sizeof(struct request);
    return &((struct request *)qn_case_local(run, &kind))->wanted;
}

static void draw_described(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const qn_described *self = (const qn_described *)gen;
    const qn_wanted_description *wanted = *qn_wanted_by(run);
    if (wanted == NULL || wanted->from != self) {
        qn_gen_draw(self->plain, run, slot, out);
        return;
    }
    *qn_wanted_by(run) = NULL;
    const qn_gen *own = qn_generator_for_wanted(run, wanted);
    qn_gen_draw(own != NULL ? own : self->plain, run, slot, out);
    const qn_trait *traits = qn_traits_of_value(run, wanted, out);
    size_t matches = 0;
    for (size_t i = 0; i < wanted->attributes->list.len; i++) {
        matches += traits[i] == wanted->traits[i];
    }
    if (matches < wanted->attributes->list.len && wanted->is_seeking) {
        report_closeness(run, wanted, traits, matches);
    }
    if (matches < wanted->attributes->list.len) {
        qn_end_case(run, QN_VERDICT_DISCARDED, "%s had another description", run->site->name);
    }
    if (wanted->is_seeking) {
        qn_end_case(run, QN_VERDICT_FOUND, "%s", own != NULL ? QN_WAS_MADE : "it was searched for");
    }
}

static bool encode_plain(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    return qn_gen_encode(((const qn_described *)gen)->plain, run, key, value);
}

static const qn_gen_ops described_ops = {draw_described, NULL, encode_plain};

const qn_described *qn_as_described(const qn_gen *gen) {
    return gen->ops == &described_ops ? (const qn_described *)gen : NULL;
}

const qn_gen *qn_with_description(const qn_gen *gen, const qn_gen *attributes,
                                  qn_describe_fn *describe, const char *rules,
                                  qn_generator_for_fn *generator_for, void *user) {
    const qn_gen *refusal = qn_gen_refuse(gen, "qn_with_description");
    refusal = refusal != NULL ? refusal : qn_gen_refuse(attributes, "qn_with_description");
    if (refusal != NULL || describe == NULL) {
        return refusal != NULL ? refusal
                               : qn_gen_invalid("qn_with_description: `describe` is NULL");
    }
    qn_described *self = qn_gen_wrap(sizeof *self, &described_ops, gen);
    *self = (qn_described){
        self->gen,     gen, attributes, describe, qn_gen_copy_string(rules != NULL ? rules : ""),
        generator_for, user};
    return &self->gen;
}
