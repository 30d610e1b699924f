/* The subcommand `expand`: a saved case, or one member of a saved family, as bytes or as code. */
#include "cli/command.h"

#include "base/names.h"
#include "case/values.h"
#include "growth/subject.h"
#include "pattern/code.h"
#include "report/markup.h"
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

static qn_code_language language_of(const qn_invocation *command) {
    return (qn_code_language)qn_name_place(qn_code_language_names, command->code_language);
}

static int refuse_code(void) {
    return qn_complain(
        "--as needs a property that draws one text or byte string; without it, expand "
        "prints the values");
}

/* Whether all that a case drew is one text or byte string. */
static bool find_only_text(const qn_printed *printed, qn_token *bytes) {
    size_t draws = 0;
    const char *name = "";
    for (size_t at = 0; at < printed->stream.len;) {
        const qn_token token = qn_printed_read(printed, &at);
        draws += token.kind == QN_TOKEN_NAME;
        name = token.kind == QN_TOKEN_NAME ? token.text : name;
    }
    return draws == 1 && qn_find_drawn_bytes(printed, name, bytes);
}

static int print_case(const qn_invocation *command, const qn_trial *trial, const qn_tree *tree,
                      uint64_t size) {
    qn_reported_case shown = {0};
    qn_text text = {0};
    qn_token bytes = {0};
    int status = QN_EXIT_PASSED;
    qn_trial_show(trial, tree, size, &shown);
    const bool is_text = find_only_text(&shown.printed, &bytes);
    if (command->code_language == NULL) {
        is_text ? qn_text_add_bytes(&text, bytes.text, bytes.len)
                : (void)qn_text_add_value_lines(&text, &shown.printed, "", QN_WHOLE_VALUES);
    } else if (is_text) {
        qn_text_add_code_of_bytes(&text, language_of(command), bytes.text, bytes.len);
    } else {
        status = refuse_code();
    }
    qn_print(&text);
    qn_tree_release(&shown.tree);
    QN_RELEASE(&shown.printed.stream);
    return status;
}

static int print_member(const qn_invocation *command, const qn_subject *subject,
                        const qn_tree *pattern, uint64_t size) {
    const qn_space *space = &subject->space;
    qn_tree member = {0};
    qn_nodes scratch = {0};
    qn_text text = {0};
    const uint64_t n = qn_pattern_greatest(space, pattern, size);
    const qn_extent extent = qn_pattern_expand(space, pattern, n, &member, &scratch);
    int status = QN_EXIT_PASSED;
    if (!draws_one_text(space)) {
        status = command->code_language != NULL
                     ? refuse_code()
                     : print_case(command, subject->trial, &member, extent.size);
    } else if (command->code_language != NULL) {
        qn_text_add_code_of_pattern(&text, language_of(command), space, pattern, n);
    } else {
        add_bytes(&text, &space->sequences.items[0].alphabet, &member);
    }
    qn_print(&text);
    qn_tree_release(&member);
    QN_RELEASE(&scratch);
    return status;
}

static int expand(const qn_invocation *command, const qn_trial *trial, const qn_saved_case *saved) {
    const uint64_t size = command->member_size > 0 ? command->member_size : saved->size;
    if (saved->kind < QN_SAVED_FAMILY || saved->series.len > 0) {
        return command->member_size > 0
                   ? qn_complain("%s has no pattern, so it has only one size", saved->path.items)
                   : print_case(command, trial, &saved->tree, size);
    }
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
        status = print_member(command, subject, &pattern, size);
    }
    qn_subject_free(subject);
    qn_tree_release(&pattern);
    QN_RELEASE(&error);
    return status;
}

int qn_expand_subcommand(const qn_invocation *command) {
    if (command->operands.len != 1) {
        return qn_complain("expand takes one file: a case or a family that was saved under %s",
                           command->store);
    }
    qn_saved_case saved = {0};
    qn_text error = {0};
    const qn_property *property = NULL;
    int status = QN_EXIT_MISUSE;
    if (!qn_saved_case_read(&saved, command->operands.items[0], &error)) {
        qn_complain("%s", error.items);
    } else if (command->code_language != NULL &&
               qn_code_language_names[language_of(command)] == NULL) {
        qn_complain("--as cannot be \"%s\"; expected c or python", command->code_language);
    } else {
        property = qn_property_of_saved(command, &saved);
    }
    if (property != NULL) {
        qn_trial trial;
        qn_trial_init(&trial, property, &command->overrides);
        qn_fixture fixture;
        qn_fixture_begin(&fixture, &trial, 1);
        status = trial.error.len > 0 ? qn_complain("%s", trial.error.items)
                                     : expand(command, &trial, &saved);
        status = qn_end_fixture(&fixture, property, NULL) ? status : QN_EXIT_MISUSE;
        qn_trial_release(&trial);
    }
    qn_saved_case_release(&saved);
    QN_RELEASE(&error);
    return status;
}
