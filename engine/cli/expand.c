/* The subcommand `expand`: one member of a saved family. */
#include "cli/command.h"

#include "case/values.h"
#include "growth/subject.h"
#include "run/conclusion.h"

/* The property does not run on it, since that may take very long. */
static void add_bytes(qn_text *text, const qn_alphabet *alphabet, const qn_tree *member) {
    qn_nodes nodes = {0};
    qn_tree shapes = {0};
    qn_unpack(&nodes, &shapes, member, 0, qn_tree_len(member));
    QN_SWAP(&nodes, &shapes.nodes);
    for (uint32_t node = 0; node < qn_tree_len(&shapes); node++) {
        const qn_text *spelling =
            qn_shape_at(&shapes, node)->kind == QN_NODE_INTEGER
                ? qn_spelling_of(alphabet, shapes.nodes.items[node].value.integer)
                : NULL;
        if (spelling != NULL) {
            qn_text_add_bytes(text, spelling->items, spelling->len);
        }
    }
    qn_tree_release(&shapes);
    QN_RELEASE(&nodes);
}

static bool draws_one_text(const qn_space *space) {
    return qn_space_is_text(space) && space->sequences.len == 1 && qn_tree_len(&space->frame) == 2;
}

static void print_member(const qn_subject *subject, const qn_tree *pattern, uint64_t size) {
    const qn_space *space = &subject->space;
    qn_tree member = {0};
    qn_nodes scratch = {0};
    qn_text text = {0};
    const qn_extent extent = qn_pattern_expand(
        space, pattern, qn_pattern_greatest(space, pattern, size), &member, &scratch);
    if (draws_one_text(space)) {
        add_bytes(&text, &space->sequences.items[0].alphabet, &member);
    } else {
        qn_reported_case shown = {0};
        qn_trial_show(subject->trial, &member, extent.size, &shown);
        qn_text_add_value_lines(&text, &shown.printed, "", true);
        qn_tree_release(&shown.tree);
        QN_RELEASE(&shown.printed.stream);
    }
    qn_print(&text);
    qn_tree_release(&member);
    QN_RELEASE(&scratch);
}

static int expand(const qn_trial *trial, const qn_saved_case *saved, uint64_t size) {
    qn_subject *subject = qn_subject_new(trial, QN_MIN(size, (uint64_t)QN_MOST_INPUT_BYTES));
    qn_tree pattern = {0};
    qn_text error = {0};
    int status = QN_EXIT_PASSED;
    if (qn_ends_trial(&subject->findings)) {
        status = qn_complain("%s does not pass on small inputs: %s", trial->property->name,
                             subject->findings.verdict.message);
    } else if (!qn_pattern_from_document(&subject->space, &saved->tree, &pattern, &error)) {
        status = qn_complain("%s: %s", saved->path.items, qn_text_string(&error));
    } else if (size > QN_MOST_INPUT_BYTES && qn_amount_of(&subject->space, &pattern).len == 0) {
        status = qn_complain("--size can be at most %d", QN_MOST_INPUT_BYTES);
    } else {
        print_member(subject, &pattern, size);
    }
    qn_subject_free(subject);
    qn_tree_release(&pattern);
    QN_RELEASE(&error);
    return status;
}

int qn_expand_subcommand(const qn_invocation *command) {
    if (command->operands.len != 1) {
        return qn_complain("expand takes one file: a family that was saved under %s",
                           command->store);
    }
    qn_saved_case saved = {0};
    qn_text error = {0};
    const qn_property *property = NULL;
    int status = QN_EXIT_MISUSE;
    if (!qn_saved_case_read(&saved, command->operands.items[0], &error)) {
        qn_complain("%s", error.items);
    } else if (saved.series.len > 0) {
        qn_complain("%s has no pattern; its cases are under `series` and `choices`",
                    saved.path.items);
    } else if (saved.kind < QN_SAVED_FAMILY) {
        qn_complain("%s is one case, not a family; replay prints it", saved.path.items);
    } else {
        property = qn_property_of_saved(command, &saved);
    }
    if (property != NULL) {
        qn_trial trial;
        qn_trial_init(&trial, property, &command->overrides);
        qn_fixture fixture;
        qn_fixture_begin(&fixture, &trial, 1);
        status = trial.error.len > 0
                     ? qn_complain("%s", trial.error.items)
                     : expand(&trial, &saved,
                              command->member_size > 0 ? command->member_size : saved.size);
        status = qn_end_fixture(&fixture, property, NULL) ? status : QN_EXIT_MISUSE;
        qn_trial_release(&trial);
    }
    qn_saved_case_release(&saved);
    QN_RELEASE(&error);
    return status;
}
