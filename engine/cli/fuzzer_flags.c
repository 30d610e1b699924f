/* libFuzzer's arguments, as Quench's own. */
#include "cli/black_box.h"

#include <dirent.h>
#include <errno.h>

static const struct {
    const char *name;
    qn_option_id option;
    const char *zeros; /* that turn its unit into the option's */
    const char *for_zero;
} translations[] = {
    {"-dict", QN_OPTION_DICTIONARY, "", "0"},
    {"-max_len", QN_OPTION_MAX_SIZE, "", "auto"},
    {"-max_total_time", QN_OPTION_TIME_LIMIT_MS, "000", "auto"},
    {"-runs", QN_OPTION_STEPS, "", "1"},
    {"-seed", QN_OPTION_SEED, "", "auto"},
    {"-timeout", QN_OPTION_CASE_TIMEOUT_MS, "000", "none"},
    {"-rss_limit_mb", QN_OPTION_MEMORY_LIMIT_MB, "", "none"},
};

static bool translate(qn_invocation *command, size_t which, const char *value, qn_text *error) {
    const qn_option_id option = translations[which].option;
    const bool is_number = value[0] != '\0' && value[strspn(value, "0123456789")] == '\0';
    qn_text text = {0};
    if (strcmp(value, "0") == 0) {
        qn_text_add(&text, translations[which].for_zero);
    } else if (strcmp(value, "-1") == 0 && option == QN_OPTION_STEPS) {
        qn_text_add(&text, "auto");
    } else {
        qn_text_format(&text, "%s%s", value, is_number ? translations[which].zeros : "");
    }
    const bool is_valid =
        qn_source_add_option(&command->overrides.given, &qn_option_table[option],
                             qn_text_string(&text), translations[which].name, error);
    QN_RELEASE(&text);
    return is_valid;
}

static bool has_name(const char *argument, const char *name) {
    return strncmp(argument, name, strlen(name)) == 0 && argument[strlen(name)] == '=';
}

bool qn_take_fuzzer_flag(qn_invocation *command, const char *argument, qn_text *error) {
    const char *value = strchr(argument, '=') + 1;
    for (size_t i = 0; i < QN_COUNT(translations); i++) {
        if (has_name(argument, translations[i].name)) {
            return translate(command, i, value, error);
        }
    }
    if (has_name(argument, "-artifact_prefix")) {
        command->artifact_prefix = value;
    } else if (has_name(argument, "-help")) {
        command->help = value;
    } else {
        qn_complain("warning: %s is ignored", argument);
    }
    return true;
}

/* libFuzzer is often given an empty folder, for its own cases. */
bool qn_take_fuzzer_path(qn_invocation *command, const char *path, qn_text *error) {
    DIR *folder = opendir(path);
    if (folder == NULL && errno == ENOTDIR) {
        *QN_PUSH(&command->operands) = path;
        return true;
    }
    bool is_empty = folder != NULL;
    for (const struct dirent *entry; is_empty && (entry = readdir(folder)) != NULL;) {
        is_empty = entry->d_name[0] == '.';
    }
    if (folder != NULL) {
        closedir(folder);
    }
    return is_empty ||
           qn_source_add_option(&command->overrides.given, &qn_option_table[QN_OPTION_CORPUS], path,
                                "--corpus", error);
}
