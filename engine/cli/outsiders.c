#include "cli/outsiders.h"

#include "base/folder.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <unistd.h>

enum {
    STATUSES = 256,
    MOST_MARKS = 5
};

typedef struct language {
    const char *files[MOST_MARKS]; /* these two are globs, and end with NULL */
    const char *interpreters[MOST_MARKS];
    const char *flags[MOST_MARKS]; /* after which its speaker's source comes */
    const char *end_of_flags;
    size_t speaker; /* its offset among the command's files */
} language;

static const language languages[] = {
    {{"*.py"}, {"python*", "pypy*"}, {"-c"}, NULL, offsetof(qn_command_files, python_speaker)},
    /* An inlined call would not be counted, and other threads' time is noise. */
    {{"*.js", "*.[cm]js", "*.ts", "*.[cm]ts"},
     {"node*"},
     {"--no-turbo-inlining", "--single-threaded", "--input-type=module", "-e"},
     "--",
     offsetof(qn_command_files, javascript_speaker)}};

static const char *without_folders(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

/* Two commands of one program must not share their saved cases. A function's are the same under any
 * interpreter. */
void qn_text_add_outsider_name(qn_text *name, qn_outsider_source source) {
    if (source.call != NULL) {
        qn_text_add_printable(name, without_folders(source.call));
        char *colon = strrchr(name->items, ':');
        if (colon != NULL) {
            *colon = '-';
        }
        return;
    }
    qn_text_add_printable(name, without_folders(source.command[0]));
    uint64_t hash = 0;
    for (const char *const *word = source.command + 1; *word != NULL; word++) {
        hash = qn_hash_mix(hash, qn_hash_string(*word));
    }
    if (source.command[1] != NULL) {
        qn_text_format(name, "-%06" PRIx64, hash >> 40);
    }
}

static bool is_list_of_statuses(const char *list) {
    for (const char *at = strcmp(list, "any") != 0 ? list : NULL; at != NULL;) {
        char *end = NULL;
        const long status = strtol(at, &end, 10);
        if (end == at || status < 0 || status >= STATUSES || (*end != ',' && *end != '\0')) {
            return false;
        }
        at = *end == ',' ? end + 1 : NULL;
    }
    return true;
}

bool qn_check_failing_kinds(const qn_invocation *command, bool speaks, qn_text *error) {
    const char *statuses = command->failing_statuses;
    if (statuses != NULL && speaks) {
        qn_text_add(error, "--fail-on-exit is for a program; one that stays running fails by any "
                           "exit, and by the exceptions of --fail-on");
    } else if (command->failing_exceptions != NULL && !speaks) {
        qn_text_add(error, "--fail-on is for --call or --speaker; a program has --fail-on-exit");
    } else if (statuses != NULL && !is_list_of_statuses(statuses)) {
        qn_text_format(error,
                       "--fail-on-exit cannot be \"%s\"; expected any, or statuses from 0 to 255 "
                       "such as 1,70",
                       statuses);
    }
    return error->len == 0;
}

static bool matches_any(const char *const *globs, const char *word) {
    bool does = false;
    for (; *globs != NULL; globs++) {
        does |= fnmatch(*globs, without_folders(word), 0) == 0;
    }
    return does;
}

static const language *language_of(const char *module, const char *const *command) {
    const language *found = NULL;
    for (const language *each = languages; each < languages + QN_COUNT(languages); each++) {
        found = matches_any(each->files, module) ? each : found;
    }
    for (const char *const *word = command; *word != NULL; word++) {
        for (const language *each = languages; each < languages + QN_COUNT(languages); each++) {
            found = matches_any(each->interpreters, *word) ? each : found;
        }
    }
    return found;
}

static const char *own(qn_outsider *self, const char *bytes, size_t len) {
    *QN_PUSH(&self->owned) = (qn_text){0};
    qn_text_add_bytes(QN_LAST(&self->owned), bytes, len);
    return qn_text_string(QN_LAST(&self->owned));
}

static bool add_speaker(qn_outsider *self, const qn_black_box *box, qn_outsider_source source,
                        qn_text *error) {
    const char *colon = strrchr(source.call, ':');
    if (colon == NULL || colon == source.call || colon[1] == '\0') {
        qn_text_format(error,
                       "--call cannot be \"%s\"; expected a file or a module and a function, such "
                       "as parser.py:parse",
                       source.call);
        return false;
    }
    const char *module = own(self, source.call, (size_t)(colon - source.call));
    const language *spoken = language_of(module, source.command);
    char here[PATH_MAX];
    if (spoken == NULL || getcwd(here, sizeof here) == NULL) {
        qn_text_add(error, spoken == NULL ? "--call needs Python or Node after --, such as: -- "
                                            "python3; other languages take a --speaker"
                                          : "--call needs a working directory that exists");
        return false;
    }
    const char *folder = source.folder != NULL ? source.folder : here;
    if (source.folder != NULL && module[0] != '/' && qn_is_plain_file(module)) {
        qn_text path = {0};
        qn_text_format(&path, "%s/%s", folder, module);
        module = own(self, path.items, path.len);
        QN_RELEASE(&path);
    }
    for (const char *const *flag = spoken->flags; *flag != NULL; flag++) {
        *QN_PUSH(&self->words) = *flag;
    }
    const char *const words[] = {
        (*(const qn_embedded_file *const *)((const char *)box->files + spoken->speaker))->bytes,
        spoken->end_of_flags,
        ".", /* so that all that is here is linked into its working directory */
        own(self, folder, strlen(folder)),
        module,
        colon + 1,
        box->command->as_text != NULL ? "text" : "bytes"};
    for (size_t i = 0; i < QN_COUNT(words); i++) {
        if (words[i] != NULL) {
            *QN_PUSH(&self->words) = words[i];
        }
    }
    /* Or the order of a set would differ from run to run. */
    setenv("PYTHONHASHSEED", "0", 0);
    return true;
}

bool qn_outsider_open(qn_outsider *self, qn_black_box *box, qn_outsider_source source,
                      bool wants_counts, qn_text *error) {
    for (const char *const *word = source.command; *word != NULL; word++) {
        *QN_PUSH(&self->words) = *word;
    }
    qn_settings settings = {0};
    if ((source.call == NULL || add_speaker(self, box, source, error)) &&
        qn_settings_resolve(&settings, box->name.items, &(qn_options){0}, &box->command->overrides,
                            error)) {
        *QN_PUSH(&self->words) = NULL;
        const bool speaks = source.speaks || source.call != NULL;
        self->outside =
            (qn_outside){.call = {self->words.items, speaks ? QN_SPEAKING : QN_FORKED,
                                  .fork_library = *box->files->fork_library},
                         .case_timeout_ms = settings.of[QN_OPTION_CASE_TIMEOUT_MS].count,
                         .memory_limit_mb = settings.of[QN_OPTION_MEMORY_LIMIT_MB].count,
                         .wants_counts = speaks && wants_counts,
                         .name = source.call};
        if (!qn_outside_open(&self->outside)) {
            const char *message = self->outside.reply.verdict.message;
            const size_t len = strcspn(message, "\n");
            qn_text_add_bytes(error, message, len);
            qn_text_add_lines(&box->details, message + len + (message[len] != '\0'), "    ");
        }
    }
    qn_settings_release(&settings);
    return error->len == 0;
}

/* Whether a list with commas names one of some words. A class may be named with its module. */
static bool names_any(const char *list, const char *words) {
    bool does = false;
    for (const char *name = list; *name != '\0'; name += strspn(name, ",. ")) {
        const size_t len = strcspn(name, ",. ");
        for (const char *word = words; *word != '\0' && name[len] != '.';
             word += strspn(word, " ")) {
            does |= strcspn(word, " ") == len && strncmp(word, name, len) == 0;
            word += strcspn(word, " ");
        }
        name += len;
    }
    return does;
}

const qn_reply *qn_outsider_ask(qn_outsider *self, const qn_invocation *command,
                                const qn_question *question) {
    qn_outside_ask(&self->outside, question);
    qn_reply *reply = &self->outside.reply;
    const bool speaks = self->outside.call.mode == QN_SPEAKING;
    const char *list = speaks ? command->failing_exceptions : command->failing_statuses;
    const char *kinds = qn_text_string(&reply->kinds);
    if (list == NULL || reply->verdict.kind != QN_VERDICT_PASSED ||
        !(strcmp(list, "any") == 0 ? reply->is_rejected : names_any(list, kinds))) {
        return reply;
    }
    const char *place = qn_text_string(&reply->place);
    if (speaks) {
        qn_verdict_fail(&reply->verdict, QN_CAUSE_ASSERTION,
                        qn_hash_mix(qn_hash_string(kinds), qn_hash_string(place)), "%s%s%s",
                        qn_text_string(&reply->complaint), place[0] != '\0' ? ", in " : "", place);
    } else {
        qn_verdict_fail(&reply->verdict, QN_CAUSE_EXIT, strtoull(kinds, NULL, 10),
                        "the program exited with the status %s", kinds);
    }
    return reply;
}

void qn_outsider_release(qn_outsider *self) {
    qn_outside_release(&self->outside);
    QN_RELEASE(&self->words);
    qn_texts_release(&self->owned);
}
