#include "cli/black_box.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/names.h"
#include "cli/artifacts.h"
#include "cli/fuzzer.h"
#include "config/corpus.h"
#include "gen/spelling.h"
#include "growth/growth.h"

#include <unistd.h>

enum {
    RUN_MS = 10000,
    /* As libFuzzer's, unless a sample is longer. */
    RUN_BYTES = 4096,
    /* For the cases that a search runs before its samples. */
    FIRST_STEPS = 8
};

/* A case that a property of one text has saved serves too, whatever that called its draw. */
static void name_draw(qn_black_box *box, const qn_invocation *command) {
    qn_saved_case saved = {0};
    qn_text ignored = {0};
    const bool takes_file =
        qn_is_subcommand(command, "replay") || qn_is_subcommand(command, "expand");
    if (!takes_file || command->operands.len != 1 ||
        !qn_is_plain_file(command->operands.items[0]) ||
        !qn_saved_case_read(&saved, command->operands.items[0], &ignored) ||
        qn_tree_len(&saved.tree) < 2 || qn_span_end(&saved.tree, 1) < qn_tree_len(&saved.tree) ||
        !qn_find_key_name(qn_shape_at(&saved.tree, 1)->key, &box->draw)) {
        box->draw = (qn_key_name){"input"};
    }
    qn_saved_case_release(&saved);
    QN_RELEASE(&ignored);
}

/* The setting is FILE or FILE:RULE, and a file's name may have colons of its own. */
static void load_grammar(qn_black_box *box, const char *setting, qn_text *error) {
    qn_text_add(&box->grammar_path, setting);
    char *colon = strrchr(box->grammar_path.items, ':');
    if (colon != NULL && access(setting, F_OK) != 0) {
        *colon = '\0';
        box->start_rule = colon + 1;
    }
    const char *path = box->grammar_path.items;
    if (!qn_read_file(path, QN_MOST_SOURCE_BYTES, &box->grammar, error)) {
        return;
    }
    const char *mistake = qn_inputs_of(box, QN_MAX_LENGTH)->mistake;
    if (strlen(qn_text_string(&box->grammar)) < box->grammar.len) {
        qn_text_format(error, "%s has zero bytes; save it as UTF-8", path);
    } else if (mistake != NULL) {
        qn_text_add(error, mistake);
    }
}

static bool prepare_grammar(qn_black_box *box, qn_text *error) {
    const qn_invocation *command = box->command;
    qn_settings settings = {0};
    if (qn_settings_resolve(&settings, box->name.items, &(qn_options){0}, &command->overrides,
                            error)) {
        if (settings.of[QN_OPTION_GRAMMAR].name != NULL && command->fuzzer.only_ascii != 0) {
            qn_text_add(error,
                        "-only_ascii cannot go with a grammar, which says what the bytes are");
        } else if (settings.of[QN_OPTION_GRAMMAR].name != NULL) {
            load_grammar(box, settings.of[QN_OPTION_GRAMMAR].name, error);
        } else if (command->near_misses != NULL || command->octets != NULL) {
            qn_text_add(error, "--near-misses and --octets need a --grammar");
        }
    }
    qn_settings_release(&settings);
    return error->len == 0;
}

void qn_black_box_release(qn_black_box *box) {
    if (box != NULL) {
        QN_RELEASE(&box->name);
        QN_RELEASE(&box->details);
        QN_RELEASE(&box->own_arguments);
        QN_RELEASE(&box->grammar_path);
        QN_RELEASE(&box->grammar);
    }
}

bool qn_black_box_prepare(const qn_invocation *command, qn_text *error) {
    qn_black_box *box = command->box;
    if (box == NULL) {
        return true;
    }
    box->command = command;
    box->wants_coverage =
        (qn_is_subcommand(command, "run") || command->subcommand == &qn_merge_corpora) &&
        qn_has_coverage();
    box->has_constants = !qn_has_coverage();
    name_draw(box, command);
    if (!box->kind->prepare(box, command, error) || !prepare_grammar(box, error) ||
        !qn_make_fuzzer_folders(command, error)) {
        return false;
    }
    const bool gates = qn_is_subcommand(command, "growth") || qn_is_subcommand(command, "replay") ||
                       qn_is_subcommand(command, "compare");
    const qn_options options = {.growth = gates ? QN_O_N_LOG_N : 0};
    qn_declare_property((qn_property){.kind = QN_KIND_TARGETED_,
                                      .name = qn_text_string(&box->name),
                                      .file = "",
                                      .body = {.call = box->kind->body, .user = box},
                                      .options = options});
    return true;
}

bool qn_choose_cost(qn_black_box *box, const char *const *names, qn_text *error) {
    const char *wanted = box->command->cost;
    box->cost = wanted != NULL ? qn_name_place(names, wanted) : box->cost;
    if (names[box->cost] == NULL) {
        qn_text_format(error, "--cost cannot be \"%s\"; ", wanted);
        qn_text_add_suggestion(error, names, wanted);
    }
    return names[box->cost] != NULL;
}

static void set_default(qn_trial *trial, qn_option_id option, uint64_t count) {
    if (!trial->settings.is_given[option]) {
        trial->settings.of[option].count = count;
    }
}

static void plan_run(const qn_invocation *command, qn_trial *trial) {
    const qn_texts *samples = &trial->corpus.samples;
    uint64_t size = RUN_BYTES;
    for (size_t i = 0; i < samples->len; i++) {
        size = QN_MAX(size, samples->items[i].len);
    }
    set_default(trial, QN_OPTION_MAX_SIZE, size);
    set_default(trial, QN_OPTION_STEPS, QN_UNLIMITED);
    set_default(trial, QN_OPTION_RESTARTS,
                command->job_count * QN_MAX(command->shard.count, 1) - 1);
    uint64_t *steps = &trial->settings.of[QN_OPTION_STEPS].count;
    set_default(trial, QN_OPTION_TIME_LIMIT_MS, *steps == QN_UNLIMITED ? RUN_MS : QN_UNLIMITED);
    if (command->fuzzer.runs == 0) { /* only the samples run */
        trial->is_search = false;
        trial->settings.of[QN_OPTION_TESTS].count = 0;
        return;
    }
    *steps = QN_MAX(*steps, 3 * samples->len + FIRST_STEPS); /* to start from every sample */
    trial->search = qn_search_in_phases;
}

void qn_black_box_plan(const qn_invocation *command, qn_trial *trial) {
    const bool is_box = command->box != NULL && trial->property->body.user == command->box;
    if (!is_box && trial->error.len == 0 && trial->settings.of[QN_OPTION_GRAMMAR].name != NULL) {
        qn_text_add(
            &trial->error,
            "the option grammar is for a harness or a program; a property draws from qn_grammar");
    }
    if (!is_box || trial->error.len > 0) {
        return;
    }
    trial->make_sample_case = qn_make_input_case;
    if (command->box->has_constants) {
        qn_corpus_add_constants(&trial->corpus, command->subject.len > 0 ? command->subject.items[0]
                                                : qn_is_subcommand(command, "compare")
                                                    ? *QN_LAST(&command->operands)
                                                    : NULL);
    }
    if (qn_is_subcommand(command, "run") && !trial->settings.of[QN_OPTION_GROWTH].is_set) {
        plan_run(command, trial);
    }
    if (command->box->kind->plan != NULL) {
        command->box->kind->plan(command, trial);
    }
}

void qn_black_box_trial(const qn_invocation *command, qn_trial *trial) {
    size_t count = 0;
    const qn_property *property = qn_declared_properties(&count);
    while (property->body.user != command->box) {
        property++;
    }
    qn_trial_init(trial, property, &command->overrides);
    trial->is_verbose = command->verbose != NULL;
    qn_black_box_plan(command, trial);
}

void qn_black_box_review(const qn_invocation *command, qn_result *result) {
    if (command->box == NULL || strcmp(result->name.items, command->box->name.items) != 0) {
        return;
    }
    qn_text why = {0};
    if (result->status == QN_PASSED || result->status == QN_GAVE_UP) {
        command->box->kind->explain_rejection(command->box, result, &why);
    }
    if (why.len > 0) {
        result->status = QN_GAVE_UP;
        qn_verdict_set(&result->verdict, QN_VERDICT_MISUSE, NULL, 0, "%s", why.items);
    } else {
        qn_write_artifacts(command, result);
    }
    QN_RELEASE(&why);
}

void qn_text_add_black_box(qn_text *text, const qn_invocation *command) {
    for (size_t i = 0; i < command->calls.len; i++) {
        qn_text_add(text, " --call ");
        qn_text_add_shell_word(text, command->calls.items[i]);
    }
    qn_text_add(text, command->as_text != NULL ? " --text" : "");
    qn_text_add(text, command->speaks != NULL ? " --speaker" : "");
    const char *const flags[][2] = {{" --cost ", command->cost},
                                    {" --revision ", command->revision},
                                    {" --build ", command->build},
                                    {" --fail-on ", command->failing_exceptions},
                                    {" --fail-on-exit ", command->failing_statuses}};
    for (size_t i = 0; i < QN_COUNT(flags); i++) {
        if (flags[i][1] != NULL) {
            qn_text_add(text, flags[i][0]);
            qn_text_add_shell_word(text, flags[i][1]);
        }
    }
    for (size_t i = 0; command->box != NULL && i < command->box->own_arguments.len; i++) {
        qn_text_add(text, " ");
        qn_text_add_shell_word(text, command->box->own_arguments.items[i]);
    }
    for (size_t i = 0; i + 1 < command->subject.len; i++) {
        qn_text_add(text, i == 0 ? " -- " : " ");
        qn_text_add_shell_word(text, command->subject.items[i]);
    }
}
