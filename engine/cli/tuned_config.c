/* An entry has a comment above it, with the race's verdict and a checksum of that and of the lines
 * on how to search. Edits go by lines, since no YAML writer would keep the user's comments. */
#include "cli/tuned_config.h"

#include "base/file.h"
#include "base/names.h"
#include "config/printing.h"
#include "search/registry.h"

#include <inttypes.h>
#include <sys/stat.h>

#define HEADER "# Written by `tune`.\nformat: 1\n"
#define CHECKSUM " [checksum "
/* In each of a race's verdicts. */
#define VERDICT_WORDS " beats the default"

typedef struct line {
    qn_text text; /* with its break */
    bool is_dropped;
    qn_text added; /* after it */
} line;

typedef struct editor {
    const char *path;
    qn_text *error;
    QN_VEC(line) lines; /* by their numbers, so the first is empty */
} editor;

static void split(editor *self, const char *text) {
    *QN_PUSH(&self->lines) = (line){0};
    while (*text != '\0') {
        const size_t len = strcspn(text, "\n");
        line *added = QN_PUSH(&self->lines);
        *added = (line){0};
        qn_text_format(&added->text, "%.*s\n", (int)len, text);
        text += len + (text[len] == '\n');
    }
}

/* Releases the lines. */
static void join(editor *self, qn_text *text) {
    qn_text_truncate(text, 0);
    for (line *each = self->lines.items; each < QN_END(&self->lines); each++) {
        qn_text_add(text, each->is_dropped ? "" : qn_text_string(&each->text));
        qn_text_add(text, qn_text_string(&each->added));
        QN_RELEASE(&each->text);
        QN_RELEASE(&each->added);
    }
    QN_RELEASE(&self->lines);
}

/* YAML has more kinds of line break than we count, so its numbers may be past the end. */
static line *line_at(const editor *self, size_t number) {
    return &self->lines.items[QN_MIN(number, self->lines.len - 1)];
}

static const char *content_of(const line *whole) {
    const char *text = qn_text_string(&whole->text);
    return text + strspn(text, " \t\r\n");
}

/* Blanks do not count, since editors and git change them. */
static uint64_t digest(uint64_t sum, const char *text, size_t len) {
    for (size_t i = 0; i < len && text[i] != '\0'; i++) {
        sum = strchr(" \t\r\n", text[i]) != NULL ? sum : qn_hash_mix(sum, (unsigned char)text[i]);
    }
    return sum;
}

static bool says(const char *text, const char *words) {
    return digest(0, text, SIZE_MAX) == digest(0, words, SIZE_MAX);
}

static void add_checksum(qn_text *text, const char *verdict, size_t len, const char *settings) {
    qn_text_format(text, CHECKSUM "%08" PRIx32 "]\n",
                   (uint32_t)digest(digest(0, verdict, len), settings, SIZE_MAX));
}

/* Before 0.3 there was no checksum. An edit then shows only as a comment, or as settings that the
 * verdict does not bear out. */
static bool is_unedited(const char *comment, const char *settings) {
    const char *checksum = strstr(comment, CHECKSUM);
    if (checksum == NULL) {
        const char *gain = strstr(comment, "it" VERDICT_WORDS);
        return gain != NULL ? says(gain, "it" VERDICT_WORDS) && strchr(settings, '#') == NULL
                            : says(settings, "strategy: annealing");
    }
    qn_text expected = {0};
    add_checksum(&expected, comment + 1, (size_t)(checksum - comment) - 1, settings);
    const bool is = says(checksum, expected.items);
    QN_RELEASE(&expected);
    return is;
}

/* Among the comments just above a line; or NULL. */
static line *verdict_above(const editor *self, size_t number) {
    while (number-- > 1 && strchr("#", content_of(line_at(self, number))[0]) != NULL) {
        if (strstr(content_of(line_at(self, number)), VERDICT_WORDS) != NULL) {
            return line_at(self, number);
        }
    }
    return NULL;
}

static size_t last_line_of(const qn_yaml *node) {
    return node->count > 0 ? last_line_of(&node->children[node->count - 1]) : node->line;
}

/* Drops a verdict, which may be NULL, and the lines of a mapping that say how to search. Returns
 * whether they were as `tune` had left them. */
static bool drop_tuned(const editor *self, const qn_yaml *mapping, line *verdict) {
    qn_text dropped = {0};
    for (uint32_t i = 0; i + 1 < mapping->count; i += 2) {
        const qn_yaml *key = &mapping->children[i];
        const bool is_tuned = qn_same_name(key->text, qn_option_table[QN_OPTION_STRATEGY].name) ||
                              qn_same_name(key->text, QN_MOVES_SECTION) ||
                              qn_find_strategy(key->text) != NULL;
        for (size_t at = key->line; is_tuned && at <= QN_MAX(last_line_of(key + 1), key->line);
             at++) {
            line *each = line_at(self, at);
            each->is_dropped = content_of(each)[0] != '#';
            qn_text_add(&dropped, each->is_dropped ? content_of(each) : "");
        }
    }
    const bool is_ours =
        dropped.len == 0 || (verdict != NULL && is_unedited(content_of(verdict), dropped.items));
    if (verdict != NULL) {
        verdict->is_dropped = true;
    }
    QN_RELEASE(&dropped);
    return is_ours;
}

/* The key of a mapping that has this name, whose value follows it; or NULL. */
static const qn_yaml *key_of(const qn_yaml *mapping, const char *name) {
    const qn_yaml *value = mapping != NULL ? qn_yaml_find(mapping, name) : NULL;
    return value != NULL ? value - 1 : NULL;
}

/* Whether lines with this indentation can be added under a key. */
static bool is_plain_block(const qn_yaml *key, uint32_t indent) {
    const qn_yaml *value = key + 1;
    return value->kind == QN_YAML_NULL ||
           (value->kind == QN_YAML_MAPPING && value->count > 0 &&
            value->children->line > key->line && value->children->column == indent + 1);
}

/* The last of the indented lines under a key of the top level. */
static line *end_of_block(const editor *self, const qn_yaml *key) {
    line *last = line_at(self, key->line);
    for (line *each = last + 1;
         each < QN_END(&self->lines) && strchr(" #\r\n", each->text.items[0]) != NULL; each++) {
        last = each->text.items[0] == ' ' ? each : last;
    }
    return last;
}

static void add_verdict(qn_text *text, const qn_tuning_figures *tuned) {
    const char *verdict = qn_text_string(&tuned->verdict);
    qn_text_format(text, "  # %s", verdict);
    add_checksum(text, verdict, SIZE_MAX, qn_text_string(&tuned->config));
}

static bool edit(const editor *self, const qn_yaml *root, const char *name,
                 const qn_tuning_figures *tuned) {
    qn_text pattern = {0};
    qn_text_add_name_pattern(&pattern, name);
    const qn_yaml *properties = key_of(root, "properties");
    const qn_yaml *entry = key_of(properties != NULL ? properties + 1 : NULL, pattern.items);
    QN_RELEASE(&pattern);

    const qn_yaml *edited = NULL;
    if (entry != NULL) {
        const bool is_ours = is_plain_block(entry, QN_ENTRY_INDENT) &&
                             drop_tuned(self, entry + 1, verdict_above(self, entry->line));
        edited = is_ours ? NULL : entry;
        add_verdict(&line_at(self, entry->line - 1)->added, tuned);
        qn_text_add(&line_at(self, entry->line)->added, qn_text_string(&tuned->config));
    } else {
        qn_text *end = &QN_LAST(&self->lines)->added;
        if (properties != NULL) {
            edited = is_plain_block(properties, QN_ENTRY_INDENT / 2) ? NULL : properties;
            end = &end_of_block(self, properties)->added;
        } else if (root->count > 2) {
            /* Before 0.3, a program's only property had no entry; its lines followed `format`. */
            line *verdict = verdict_above(self, root->children[2].line);
            edited = verdict == NULL || drop_tuned(self, root, verdict) ? NULL : &root->children[2];
        }
        qn_text_add(end, properties == NULL ? "properties:\n" : "");
        add_verdict(end, tuned);
        qn_text_add_entry_key(end, name);
        qn_text_add(end, qn_text_string(&tuned->config));
    }
    return edited == NULL ||
           qn_yaml_refuse(self->error, self->path, edited,
                          "this has been edited by hand, so tune will not write %s's result over "
                          "it. Delete it, or name another file with --write",
                          name);
}

static const qn_yaml *parse(const qn_text *text, const char *path, qn_arena *arena,
                            qn_text *error) {
    return qn_yaml_parse(text->items, text->len, path, &qn_config_limits, arena, error);
}

static bool put_entry(qn_text *config, const char *path, const char *name,
                      const qn_tuning_figures *tuned, qn_text *error) {
    editor self = {.path = path, .error = error};
    qn_arena arena = {0};
    const qn_yaml *root = parse(config, path, &arena, error);
    split(&self, config->items);
    bool is_put = root != NULL && edit(&self, root, name, tuned);
    join(&self, config);
    qn_text ignored = {0};
    if (is_put && parse(config, path, &arena, &ignored) == NULL) {
        qn_text_format(error,
                       "%s is not laid out as tune left it, so it cannot take %s's result. Name "
                       "another file with --write",
                       path, name);
        is_put = false;
    }
    QN_RELEASE(&ignored);
    qn_arena_release(&arena);
    return is_put;
}

/* A file that is not there, or is a device or a pipe, starts anew. */
static bool load(const char *path, qn_text *config, qn_text *error) {
    struct stat about;
    if (strcmp(path, "-") != 0 && stat(path, &about) == 0 && S_ISREG(about.st_mode) &&
        about.st_size > 0) {
        return qn_read_file(path, qn_config_limits.bytes, config, error);
    }
    qn_text_add(config, HEADER);
    return true;
}

bool qn_check_tuned_config(const char *path, const qn_words *properties, qn_text *error) {
    qn_tuning_figures any = {0};
    qn_text_format(&any.config, "%*sstrategy: %s\n", QN_ENTRY_INDENT, "", qn_annealing.name);
    qn_text config = {0};
    bool is_valid = load(path, &config, error);
    for (size_t i = 0; i < properties->len && is_valid; i++) {
        is_valid = put_entry(&config, path, properties->items[i], &any, error);
    }
    QN_RELEASE(&config);
    QN_RELEASE(&any.config);
    return is_valid;
}

/* The file is read only now, since it may have changed during the races. */
static bool write_to(const char *path, const qn_results *results) {
    qn_text config = {0};
    qn_text error = {0};
    bool is_valid = load(path, &config, &error);
    for (size_t i = 0; i < results->list.len && is_valid; i++) {
        const qn_result *result = results->list.items[i];
        is_valid = result->tuning == NULL ||
                   put_entry(&config, path, result->name.items, result->tuning, &error);
    }
    if (!is_valid) {
        qn_complain("%s", error.items);
    }
    is_valid = is_valid && qn_write_output("--write", path, &config);
    QN_RELEASE(&config);
    QN_RELEASE(&error);
    return is_valid;
}

bool qn_write_tuned_config(const qn_invocation *command, const qn_results *results) {
    bool has_any = false;
    for (size_t i = 0; i < results->list.len; i++) {
        has_any |= results->list.items[i]->tuning != NULL;
    }
    const char *path = command->tuned_config;
    if (!has_any || strcmp(path, "-") == 0) {
        return !has_any || write_to(path, results);
    }
    if (!write_to(path, results)) {
        write_to("-", results); /* so that the races are not lost */
        return false;
    }
    qn_text advice = {0};
    qn_text_add(&advice, "use it with --config ");
    qn_text_add_shell_word(&advice, path);
    qn_text_add(&advice, "\n");
    qn_print_report(command, &advice);
    return true;
}
