#include "store/saved_case.h"

#include "base/names.h"
#include "case/values.h"
#include "choice/named.h"
#include "config/options.h"
#include "store/choices.h"
#include "store/old_commands.h"

#include <inttypes.h>
#include <math.h>

enum {
    FORMAT_WITH_STRINGS = 2,
    FORMAT_WITH_NAMES = 3
};

/* A group has a key as well as a value for each choice. */
static const qn_yaml_limits limits = {
    .bytes = 1 << 28, .depth = QN_MAX_DEPTH + 4, .nodes = 2 * QN_MAX_CHOICES + 100};

static const char *const kinds[] = {"failure", "found",  "best",    "front", "coverage",
                                    "witness", "family", "pattern", NULL};
static const char *const answers[] = {"false", "true", "no", "yes", NULL};
static const char *const goals[] = {"maximize", "minimize", NULL};

const char *qn_saved_kind_name(qn_saved_kind kind) {
    return kinds[kind];
}

void qn_text_add_saved_values(qn_text *text, const qn_printed *printed) {
    /* The values of a large case would only double its file. */
    enum {
        MOST_WHOLE_BYTES = 1 << 16
    };
    qn_text_add_value_lines(text, printed, "",
                            printed->stream.len <= MOST_WHOLE_BYTES ? QN_WHOLE_VALUES
                                                                    : QN_CUT_VALUES);
}

static void put_word(yaml_emitter_t *emitter, const char *key, const char *word) {
    qn_yaml_put_word(emitter, key);
    qn_yaml_put_word(emitter, word);
}

static void put_text(yaml_emitter_t *emitter, const char *key, const qn_text *text) {
    if (text->len > 0) {
        qn_yaml_put_word(emitter, key);
        qn_yaml_put_text(emitter, text->items);
    }
}

/* A pattern's numbers are its only choices of that name. */
static bool has_numbers(const qn_saved_case *saved) {
    bool has = false;
    for (size_t i = 0; i < saved->tree.shapes.len && saved->kind >= QN_SAVED_FAMILY; i++) {
        has |= saved->tree.shapes.items[i].key == qn_key_of("number");
    }
    return has;
}

static void put_family(yaml_emitter_t *emitter, const qn_saved_case *saved) {
    put_text(emitter, "label", &saved->label);
    put_text(emitter, "place", &saved->place);
    if (saved->callers.len > 0) {
        qn_yaml_put_word(emitter, "callers");
        qn_yaml_open_sequence(emitter);
        for (size_t i = 0; i < saved->callers.len; i++) {
            qn_yaml_put_text(emitter, qn_text_string(&saved->callers.items[i]));
        }
        qn_yaml_close_sequence(emitter);
    }
    put_word(emitter, "accepted", answers[saved->is_accepted]);
    put_text(emitter, "why", &saved->why);
}

static void put_series(yaml_emitter_t *emitter, const qn_saved_case *saved) {
    qn_yaml_put_word(emitter, "series");
    qn_yaml_open_sequence(emitter);
    for (const qn_sized_case *each = saved->series.items; each < QN_END(&saved->series); each++) {
        qn_yaml_open_mapping(emitter, false);
        put_word(emitter, "size", qn_real_numeral((double)each->size).text);
        qn_yaml_put_choices(emitter, &each->tree);
        qn_yaml_close_mapping(emitter);
    }
    qn_yaml_close_sequence(emitter);
}

void qn_text_add_saved_case(qn_text *text, const qn_saved_case *saved) {
    qn_text_add(
        text,
        saved->series.len > 0
            ? "# Slow inputs that Quench saved. Its `series` leads up to its `choices`.\n"
        : saved->kind == QN_SAVED_FAMILY
            ? "# Slow inputs that Quench saved. Each part of its `choices` comes `times` n times.\n"
            : "# A case that Quench saved. It is replayed from its `choices` and `size`.\n");
    yaml_emitter_t emitter;
    qn_yaml_begin(&emitter, text);
    qn_yaml_open_mapping(&emitter, false);
    /* A file that needs nothing new stays as it was, for git and for older releases. */
    const int format =
        qn_kinds_of_names(&saved->tree) != 0 || saved->series.len > 0 || has_numbers(saved)
            ? FORMAT_WITH_NAMES
            : FORMAT_WITH_STRINGS;
    put_word(&emitter, "format", qn_real_numeral(format).text);
    put_text(&emitter, "property", &saved->property);
    put_word(&emitter, "kind", kinds[saved->kind]);
    put_text(&emitter, "message", &saved->message);
    if (saved->is_draft) {
        put_word(&emitter, "draft", "true");
    } else if (saved->kind == QN_SAVED_FAMILY) {
        put_family(&emitter, saved);
    } else if (saved->kind == QN_SAVED_BEST) {
        const double utility = saved->minimized ? 0.0 - saved->score : saved->score;
        put_text(&emitter, "label", &saved->label);
        put_text(&emitter, "place", &saved->place);
        put_word(&emitter, "goal", goals[saved->minimized]);
        put_word(&emitter, "utility", qn_real_numeral(utility).text);
    }
    put_text(&emitter, "values", &saved->values);
    if (saved->series.len > 0) {
        put_series(&emitter, saved);
    }
    qn_yaml_put_choices(&emitter, &saved->tree);
    /* It comes last, so that a file that was cut short is seen to be. */
    put_word(&emitter, "size", qn_real_numeral((double)saved->size).text);
    qn_yaml_close_mapping(&emitter);
    qn_yaml_end(&emitter);
}

typedef struct reader {
    const qn_yaml *root;
    const char *path;
    qn_text *error;
} reader;

static const qn_yaml *required(const reader *self, const char *key) {
    const qn_yaml *value = qn_yaml_find(self->root, key);
    if (value == NULL) {
        qn_yaml_refuse(self->error, self->path, self->root,
                       "this is not a whole saved case: it has no `%s`", key);
    }
    return value;
}

static bool read_name(const reader *self, const char *key, const char *const *names,
                      size_t *place) {
    const qn_yaml *value = required(self, key);
    if (value == NULL) {
        return false;
    }
    *place = qn_name_place(names, value->text);
    if (names[*place] == NULL) {
        qn_yaml_refuse(self->error, self->path, value, "%s cannot be \"%.100s\"; ", key,
                       value->text);
        qn_text_add_suggestion(self->error, names, value->text);
    }
    return names[*place] != NULL;
}

static bool read_target(const reader *self, qn_saved_case *saved) {
    size_t goal = 0;
    const qn_yaml *utility =
        read_name(self, "goal", goals, &goal) ? required(self, "utility") : NULL;
    if (utility == NULL) {
        return false;
    }
    if (!qn_parse_real(utility->text, &saved->score) || isnan(saved->score)) {
        return qn_yaml_refuse(self->error, self->path, utility, "expected a number as the utility");
    }
    saved->minimized = goal == 1;
    saved->score = saved->minimized ? -saved->score : saved->score;
    return true;
}

static bool read_size(const reader *self, uint64_t *count) {
    const qn_yaml *size = required(self, "size");
    if (size == NULL) {
        return false;
    }
    qn_setting setting;
    qn_text why = {0};
    const bool is_valid =
        qn_setting_parse(&qn_option_table[QN_OPTION_MAX_SIZE].domain, size->text, &setting, &why) ||
        qn_yaml_refuse(self->error, self->path, size, "size %s", why.items);
    *count = setting.count;
    QN_RELEASE(&why);
    return is_valid;
}

static void read_text(const reader *self, const char *key, qn_text *text) {
    const qn_yaml *value = qn_yaml_find(self->root, key);
    qn_text_add(text, value != NULL ? value->text : "");
}

static bool read_lists(const reader *self, qn_saved_case *saved) {
    const qn_yaml *callers = qn_yaml_find(self->root, "callers");
    for (uint32_t i = 0; callers != NULL && i < callers->count; i++) {
        qn_texts_add(&saved->callers, callers->children[i].text);
    }
    const qn_yaml *series = qn_yaml_find(self->root, "series");
    for (uint32_t i = 0; series != NULL && i < series->count; i++) {
        const reader each = {&series->children[i], self->path, self->error};
        qn_sized_case *added = QN_PUSH(&saved->series);
        *added = (qn_sized_case){0};
        if (!read_size(&each, &added->size) || required(&each, "choices") == NULL ||
            !qn_choices_from_yaml(&added->tree, each.root, true, self->path, self->error)) {
            return false;
        }
    }
    return true;
}

static bool read_fields(const reader *self, qn_saved_case *saved) {
    size_t kind = 0;
    if (!qn_yaml_check_format(self->root, FORMAT_WITH_NAMES, self->path, self->error) ||
        required(self, "format") == NULL || required(self, "property") == NULL ||
        !read_name(self, "kind", kinds, &kind) ||
        (kind == QN_SAVED_BEST && !read_target(self, saved)) || required(self, "choices") == NULL) {
        return false;
    }
    size_t answer = 0;
    if (qn_yaml_find(self->root, "accepted") != NULL &&
        !read_name(self, "accepted", answers, &answer)) {
        return false;
    }
    saved->is_accepted = answer % 2 == 1;
    saved->is_draft = qn_yaml_find(self->root, "draft") != NULL;
    saved->kind = (qn_saved_kind)kind;
    read_text(self, "property", &saved->property);
    read_text(self, "message", &saved->message);
    read_text(self, "label", &saved->label);
    read_text(self, "place", &saved->place);
    read_text(self, "why", &saved->why);
    read_text(self, "values", &saved->values);
    const long format = strtol(required(self, "format")->text, NULL, 10);
    if (!read_size(self, &saved->size) || !read_lists(self, saved) ||
        !qn_choices_from_yaml(&saved->tree, self->root, format >= FORMAT_WITH_STRINGS, self->path,
                              self->error)) {
        return false;
    }
    /* Not a family's: 0.2 could show a pattern that it had read back with the wrong names. */
    if (format < FORMAT_WITH_NAMES && saved->kind < QN_SAVED_FAMILY) {
        qn_name_old_commands(&saved->tree, qn_text_string(&saved->values));
    }
    return true;
}

/* From the text, or if that is NULL from the file. */
static bool read_case(qn_saved_case *saved, const char *text, const char *path, qn_text *error) {
    qn_arena arena = {0};
    qn_text_add(&saved->path, path);
    const reader self = {text != NULL
                             ? qn_yaml_parse(text, strlen(text), path, &limits, &arena, error)
                             : qn_yaml_read(path, &limits, &arena, error),
                         path, error};
    const bool is_valid = self.root != NULL && read_fields(&self, saved);
    qn_arena_release(&arena);
    return is_valid;
}

bool qn_saved_case_read(qn_saved_case *saved, const char *path, qn_text *error) {
    return read_case(saved, NULL, path, error);
}

bool qn_saved_case_parse(qn_saved_case *saved, const char *text, const char *name, qn_text *error) {
    return read_case(saved, text, name, error);
}

void qn_saved_case_release(qn_saved_case *saved) {
    QN_RELEASE(&saved->path);
    QN_RELEASE(&saved->property);
    QN_RELEASE(&saved->message);
    QN_RELEASE(&saved->label);
    QN_RELEASE(&saved->place);
    qn_texts_release(&saved->callers);
    QN_RELEASE(&saved->why);
    for (size_t i = 0; i < saved->series.len; i++) {
        qn_tree_release(&saved->series.items[i].tree);
    }
    QN_RELEASE(&saved->series);
    QN_RELEASE(&saved->values);
    qn_tree_release(&saved->tree);
    *saved = (qn_saved_case){0};
}
