#include "cli/compare.h"

#include "base/file.h"
#include "base/folder.h"
#include "compare/compare.h"
#include "exec/inside.h"

enum {
    MOST_PROGRAM_BYTES = 1 << 30
};

static qn_versions *opened;

static void warm(void) {
    const qn_version_pair *pair = &opened->pair;
    for (qn_side side = QN_OLD; side < QN_SIDES; side++) {
        if (pair->mode != (side == QN_OLD ? QN_PAIR_NEW : QN_PAIR_OLD)) {
            qn_outside_warm(pair->sides[side]);
        }
    }
}

static const qn_reply *ask(qn_version_pair *pair, qn_side side, const qn_question *question) {
    qn_versions *self = (qn_versions *)pair;
    return qn_outsider_ask(&self->sides[side], self->command, question);
}

/* Its file has one of these names, whether Quench is in it or is a shared library. */
static bool is_harness(const char *path) {
    static const char *const names[] = {"LLVMFuzzerInitialize", "qn_harness_main_"};
    qn_text bytes = {0};
    qn_text ignored = {0};
    qn_read_file(path, MOST_PROGRAM_BYTES, &bytes, &ignored);
    bool is = false;
    for (size_t i = 0; i < QN_COUNT(names) && bytes.len > 0; i++) {
        is |= memmem(bytes.items, bytes.len, names[i], strlen(names[i])) != NULL;
    }
    QN_RELEASE(&bytes);
    QN_RELEASE(&ignored);
    return is;
}

static const char *joined(qn_versions *self, const char *folder, const char *path) {
    *QN_PUSH(&self->owned) = (qn_text){0};
    qn_text_format(QN_LAST(&self->owned), "%s/%s", folder, path);
    return QN_LAST(&self->owned)->items;
}

/* Returns how many commands there are. One serves for both. */
static size_t take_commands(qn_versions *self) {
    const qn_invocation *command = self->command;
    size_t count = command->operands.len + (command->subject.len > 1);
    for (size_t i = 0; i < QN_MIN(command->operands.len, (size_t)QN_SIDES); i++) {
        const char *path = command->operands.items[i];
        const bool is_bare = strchr(path, '/') == NULL && qn_is_plain_file(path);
        *QN_PUSH(&self->words[i]) = is_bare ? joined(self, ".", path) : path;
    }
    /* With --revision there is one, which may have a -- of its own. */
    for (size_t i = 0; i + 1 < command->subject.len && command->operands.len == 0; i++) {
        const char *word = command->subject.items[i];
        if (count == 1 && command->revision == NULL && strcmp(word, "--") == 0) {
            count++;
        } else {
            *QN_PUSH(&self->words[count - 1]) = word;
        }
    }
    if (count == 1) {
        QN_ASSIGN(&self->words[QN_NEW_SIDE], &self->words[QN_OLD]);
    }
    return count;
}

static bool has_two_versions(qn_versions *self, qn_text *error) {
    const qn_invocation *command = self->command;
    const size_t commands = take_commands(self);
    const size_t versions = QN_MAX(commands, command->calls.len) + (command->revision != NULL);
    if (versions != QN_SIDES || self->words[QN_OLD].len == 0 || self->words[QN_NEW_SIDE].len == 0 ||
        (command->operands.len > 0 && command->subject.len + command->calls.len > 0)) {
        qn_text_add(error,
                    "compare takes two versions: OLD NEW; -- OLD... -- NEW...; two of --call "
                    "and an interpreter; or one of any with --revision");
    } else if (command->build != NULL && command->revision == NULL) {
        qn_text_add(error, "--build is for --revision");
    }
    return error->len == 0;
}

/* The words that name files of the work tree are taken from there. The program must be, unless it
 * is an interpreter. */
static void move_to_revision(qn_versions *self, const char *here, qn_text *error) {
    qn_words *words = &self->words[QN_OLD];
    bool has_moved = self->command->calls.len > 0;
    for (size_t i = 0; i < words->len; i++) {
        const char *moved = joined(self, here, words->items[i]);
        if (words->items[i][0] != '/' && qn_is_plain_file(moved)) {
            words->items[i] = moved;
            has_moved = true;
        }
    }
    if (!has_moved) {
        qn_text_format(error,
                       "the revision %s has no file %s; give a path from here, and make it "
                       "with --build",
                       self->command->revision, words->items[0]);
    }
}

static bool open_side(qn_versions *self, qn_black_box *box, qn_side side, const char *here,
                      qn_text *error) {
    const qn_invocation *command = self->command;
    qn_words *words = &self->words[side];
    const bool harness = command->operands.len > 0 && is_harness(words->items[0]);
    if (harness) {
        *QN_PUSH(words) = "speak";
    }
    *QN_PUSH(words) = NULL;
    const qn_outsider_source source = {
        words->items,
        command->calls.len > 0 ? command->calls.items[QN_MIN(side, command->calls.len - 1)] : NULL,
        harness || command->speaks != NULL, here};
    if (side == QN_NEW_SIDE) {
        /* A harness's own findings are in the folder of its name. */
        qn_text_add_outsider_name(
            &box->name,
            harness ? (qn_outsider_source){.command = (const char *const[]){words->items[0], NULL}}
                    : source);
    }
    self->pair.sides[side] = &self->sides[side].outside;
    return qn_check_failing_kinds(command, source.speaks || source.call != NULL, error) &&
           qn_outsider_open(&self->sides[side], box, source, box->cost == QN_COST_BLOCKS, error);
}

bool qn_versions_open(qn_versions *self, qn_black_box *box, qn_text *error) {
    const qn_invocation *command = self->command = box->command;
    box->cost = QN_COST_BLOCKS;
    qn_text here = {0};
    bool is_open = qn_choose_cost(box, qn_outside_cost_names, error) &&
                   has_two_versions(self, error) && open_side(self, box, QN_NEW_SIDE, NULL, error);
    if (is_open && command->revision != NULL &&
        qn_build_revision(command, &self->work_tree, &here, error)) {
        move_to_revision(self, here.items, error);
    }
    is_open = error->len == 0 && open_side(self, box, QN_OLD, here.items, error);
    QN_RELEASE(&here);
    bool counts = is_open;
    for (qn_side side = QN_OLD; side < QN_SIDES && is_open; side++) {
        counts &= self->pair.sides[side]->reply.told.work_per_count > 0;
    }
    if (is_open && box->cost == QN_COST_BLOCKS && !counts) {
        box->cost = QN_COST_TIME;
        self->sides[QN_OLD].outside.wants_counts = self->sides[QN_NEW_SIDE].outside.wants_counts =
            false;
        qn_text_add(error,
                    command->cost != NULL ? "--cost blocks needs two versions that count" : "");
    }
    box->has_constants = command->operands.len > 0;
    self->pair.ask = ask;
    self->pair.cost = (qn_outside_cost)box->cost;
    self->pair.threshold = command->threshold_percent / 100;
    opened = self;
    qn_on_worker_start = warm;
    return error->len == 0;
}

void qn_versions_release(qn_versions *self) {
    for (qn_side side = QN_OLD; side < QN_SIDES; side++) {
        qn_outsider_release(&self->sides[side]);
        QN_RELEASE(&self->words[side]);
    }
    qn_pair_release(&self->pair);
    qn_texts_release(&self->owned);
    qn_remove_work_tree(&self->work_tree);
}

static bool plan_comparison(qn_trial *trial, void *context) {
    trial->has_checked_samples = true; /* the study does that */
    trial->study = qn_study_comparison;
    trial->study_context = context;
    return true;
}

int qn_compare_subcommand(const qn_invocation *command) {
    if (opened == NULL) {
        return qn_complain("compare is for the quench command, as in: quench compare ./old ./new; "
                           "a property has bench --baseline");
    }
    qn_slow_files files = {0};
    qn_text error = {0};
    qn_compare_request request = {&opened->pair, command->slow_inputs.len > 0 ? &files : NULL};
    const int status = request.files == NULL || qn_read_slow_files(command, &files, &error)
                           ? qn_run_trials(command, plan_comparison, &request)
                           : qn_complain("--from: %s", error.items);
    qn_texts_release(&files.paths);
    qn_texts_release(&files.contents);
    QN_RELEASE(&error);
    return status;
}
