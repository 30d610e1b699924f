#include "descriptions/parts.h"

enum {
    /* So that each description is met in the self-test. */
    SELF_TESTS_EACH = 50,
    LEAST_SELF_TESTS = 1000,
    MOST_SELF_TESTS = 100000
};

static bool find_described(qn_described_parts *family, qn_text *error) {
    const qn_options *options = &family->head->options;
    const qn_gen *gen = options->described != NULL ? options->described() : NULL;
    const qn_gen *refusal = gen != NULL ? qn_gen_refuse(gen, ".described") : NULL;
    family->described = gen != NULL && refusal == NULL ? qn_as_described(gen) : NULL;
    if (family->described == NULL) {
        qn_text_add(
            error, refusal != NULL
                       ? refusal->mistake
                       : "a QN_FORALL_DESCRIBED needs .described: a QN_GEN of qn_with_description");
    }
    return family->described != NULL;
}

#ifdef QN_LACKS_SOLVER

static bool find_descriptions(qn_described_parts *family, const qn_trial *trial, qn_text *error) {
    (void)family;
    (void)trial;
    qn_text_add(
        error,
        "a QN_FORALL_DESCRIBED needs PicoSAT, which this Quench was built without; install it, and "
        "build again with -DQUENCH_WITH_PICOSAT=ON");
    return false;
}

#else

static bool find_descriptions(qn_described_parts *family, const qn_trial *trial, qn_text *error) {
    const qn_attributes *attributes = &family->attributes;
    const uint64_t most = qn_trial_count(trial, QN_OPTION_MAX_DESCRIPTIONS);
    const bool is_pairwise =
        strcmp(trial->settings.of[QN_OPTION_DESCRIPTIONS].name, "pairwise") == 0;
    family->has_all_descriptions = !is_pairwise;
    qn_formula wanted = {0};
    if (qn_formula_parse(&family->rules, attributes, family->described->rules, error) &&
        qn_formula_parse(&wanted, attributes, family->described->rules, error) &&
        qn_formula_parse(&wanted, attributes, family->head->options.where, error)) {
        if (is_pairwise) {
            qn_cover_pairs(attributes, &wanted, &family->descriptions);
        } else {
            qn_enumerate(attributes, &wanted, most + 1, &family->descriptions);
        }
        if (family->descriptions.count == 0) {
            qn_text_add(error, "no description is valid, because of ");
            qn_text_add_conflict(error, attributes, &wanted);
        } else if (family->descriptions.count > most && !is_pairwise) {
            qn_descriptions pairs = {0};
            qn_cover_pairs(attributes, &wanted, &pairs);
            qn_text_format(
                error,
                "there are more than %zu descriptions. `--descriptions pairwise` tests %zu that "
                "cover "
                "every valid pair of values; or narrow them with .where, or raise max_descriptions",
                (size_t)most, pairs.count);
            QN_RELEASE(&pairs.traits);
        }
    }
    qn_formula_release(&wanted);
    return error->len == 0;
}

#endif

static qn_relative *add_relative(qn_described_parts *family, const char *suffix,
                                 void (*body)(void *relative)) {
    qn_text name = {0};
    qn_text_format(&name, "%s/%s", family->head->name, suffix);
    qn_relative *added = QN_PUSH(&family->relatives);
    *added = (qn_relative){
        *family->head, family, {family->described, &family->attributes, NULL, false}, false};
    added->property.name = qn_arena_copy_string(&family->arena, name.items);
    added->property.head_name = family->head->name;
    added->property.body.call = body;
    added->property.body.user = added;
    QN_RELEASE(&name);
    return added;
}

static void add_relatives(qn_described_parts *family, const qn_formula *failing) {
    const size_t count = family->descriptions.count;
    const char **names = qn_allocated(calloc(count, sizeof *names));
    QN_RESERVE(&family->relatives, count + 1); /* they point at themselves */
    qn_property *self_test = &add_relative(family, "self_test", qn_run_self_test)->property;
    self_test->kind = QN_KIND_FORALL_;
    self_test->options.tests =
        (int64_t)QN_MIN(LEAST_SELF_TESTS + SELF_TESTS_EACH * count, (size_t)MOST_SELF_TESTS);
    qn_text suffix = {0};
    for (size_t i = 0; i < count; i++) {
        const qn_trait *traits = qn_description_at(&family->descriptions, i);
        qn_text_truncate(&suffix, 0);
        qn_text_add_traits(&suffix, &family->attributes, traits);
        qn_relative *added = add_relative(family, qn_text_string(&suffix), qn_run_described);
        added->wanted.traits = traits;
        added->must_fail =
            failing->rules.len > 0 && qn_broken_rule(failing, &family->attributes, traits) == NULL;
        names[i] = added->property.name + strlen(family->head->name) + 1;
    }
    family->names = qn_enum(names, count);
    QN_RELEASE(&suffix);
    free(names);
}

const qn_described_parts *qn_family_for(const qn_property *head, const qn_overrides *overrides,
                                        qn_described_parts **kept) {
    qn_described_parts *family = QN_NEW(qn_described_parts);
    family->head = head;
    family->next = *kept;
    *kept = family;
    qn_trial trial;
    qn_trial_init(&trial, head, overrides);
    qn_formula failing = {0};
    qn_text *error = &trial.error;
    if (error->len == 0 && find_described(family, error) &&
        qn_attributes_read(&family->attributes, family->described->attributes, error) &&
        qn_formula_parse(&failing, &family->attributes, head->options.expect, error) &&
        find_descriptions(family, &trial, error)) {
        add_relatives(family, &failing);
    } else {
        *QN_PUSH(&family->relatives) = (qn_relative){.property = *head};
        family->relatives.items->property.mistake =
            qn_arena_copy_string(&family->arena, error->items);
    }
    qn_formula_release(&failing);
    qn_trial_release(&trial);
    return family;
}

void qn_described_parts_release(qn_described_parts *kept) {
    while (kept != NULL) {
        qn_described_parts *family = kept;
        kept = family->next;
        qn_attributes_release(&family->attributes);
        qn_formula_release(&family->rules);
        QN_RELEASE(&family->descriptions.traits);
        QN_RELEASE(&family->relatives);
        qn_arena_release(&family->arena);
        free(family);
    }
}
