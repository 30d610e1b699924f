#include "config/printing.h"

#include <inttypes.h>

enum {
    COMMENT_COLUMN = 36
};

/* In YAML's double quotes, which have an escape for every control character. */
static void add_quoted(qn_text *text, const char *string) {
    qn_text_add(text, "\"");
    for (; *string != '\0'; string++) {
        const unsigned char byte = (unsigned char)*string;
        if (byte < ' ' || byte == 0x7F) {
            qn_text_format(text, "\\x%02x", byte);
        } else {
            qn_text_format(text, "%s%c", byte == '"' || byte == '\\' ? "\\" : "", byte);
        }
    }
    qn_text_add(text, "\"");
}

/* The value as it was understood, however it was spelt. */
static void add_value(qn_text *text, const qn_assignment *given, bool is_seed) {
    const qn_setting *value = &given->value;
    const bool is_paths = qn_kind_of_option(given->key) == QN_VALUE_PATHS;
    if (is_paths && value->name != NULL) {
        add_quoted(text, value->name);
    } else if (is_paths) {
        qn_text_add(text, "none");
    } else if (value->name != NULL) {
        qn_text_add(text, value->name);
    } else if (is_seed) {
        qn_text_format(text, "%" PRIu64, value->count);
    } else {
        qn_text_add(text,
                    value->count == QN_UNLIMITED ? "none" : qn_real_numeral(value->number).text);
    }
}

typedef struct writer {
    qn_text *text;
    const qn_settings *settings;
    int indent;
    bool explains;
} writer;

static void add_setting(const writer *self, const char *section, const char *key,
                        const char *otherwise) {
    const qn_assignment *given = qn_settings_find(self->settings, section, key);
    qn_text *text = self->text;
    const size_t start = text->len;
    qn_text_format(text, "%*s%s: ", self->indent + (section != NULL ? 2 : 0), "", key);
    if (given != NULL && given->value.is_set) {
        add_value(text, given, section == NULL && strcmp(key, "seed") == 0);
    } else {
        qn_text_add(text, otherwise);
    }
    if (self->explains) {
        qn_text_format(text, "%*s# ", QN_MAX(COMMENT_COLUMN - (int)(text->len - start), 1), "");
        qn_text_add_printable(text, given != NULL ? given->origin : "the default");
    }
    qn_text_add(text, "\n");
}

/* The keys of a section that some source has, if there are any. */
static void add_given_keys(const writer *self, const char *section) {
    const qn_source *in_force = &self->settings->in_force;
    bool has_title = false;
    for (size_t i = 0; i < in_force->assignments.len; i++) {
        const qn_assignment *each = &in_force->assignments.items[i];
        if (each->section == NULL || strcmp(each->section, section) != 0) {
            continue;
        }
        if (!has_title) {
            qn_text_format(self->text, "%*s%s:\n", self->indent, "", section);
            has_title = true;
        }
        add_setting(self, section, each->key, "auto");
    }
}

void qn_text_add_name_pattern(qn_text *text, const char *name) {
    for (; *name != '\0'; name++) {
        qn_text_add(text, strchr("*?[\\", *name) != NULL ? "\\" : "");
        qn_text_add_bytes(text, name, 1);
    }
}

void qn_text_add_entry_key(qn_text *text, const char *name) {
    qn_text pattern = {0};
    qn_text_add_name_pattern(&pattern, name);
    qn_text_add(text, "  '");
    for (size_t i = 0; i < pattern.len; i++) {
        qn_text_format(text, pattern.items[i] == '\'' ? "'%c" : "%c", pattern.items[i]);
    }
    qn_text_add(text, "':\n");
    QN_RELEASE(&pattern);
}

void qn_text_add_settings(qn_text *text, const qn_settings *settings, bool is_in_entry) {
    const writer self = {text, settings, is_in_entry ? QN_ENTRY_INDENT : 0, true};
    const qn_strategy *strategy = settings->strategy;
    for (size_t id = 0; id < QN_OPTION_COUNT; id++) {
        add_setting(&self, NULL, qn_option_table[id].name, qn_option_table[id].default_text);
    }
    if (strategy->key_count > 0) {
        qn_text_format(text, "%*s%s:\n", self.indent, "", strategy->name);
    }
    for (size_t i = 0; i < strategy->key_count; i++) {
        add_setting(&self, strategy->name, strategy->keys[i].name, "auto");
    }
    add_given_keys(&self, QN_MOVES_SECTION);
}

void qn_text_add_strategy_config(qn_text *text, const qn_settings *settings) {
    const writer self = {text, settings, QN_ENTRY_INDENT, false};
    add_setting(&self, NULL, qn_option_table[QN_OPTION_STRATEGY].name, settings->strategy->name);
    add_given_keys(&self, settings->strategy->name);
    add_given_keys(&self, QN_MOVES_SECTION);
}
