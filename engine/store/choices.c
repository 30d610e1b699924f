#include "store/choices.h"

#include "choice/column.h"
#include "choice/key_names.h"
#include "store/escapes.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#define BRANCH "branch "
#define COMMAND "command "
#define VARIANT "variant "
#define ENUM "enum "
#define ESCAPED "escaped bytes"
#define NAMELESS "key "
#define DIGITS "0123456789"
#define PART "part "

enum {
    /* Deeper spans go into a list of parts. Each level indents its lines, and readers of YAML have
     * limits. */
    MOST_LEVELS = 32
};

typedef struct writer {
    yaml_emitter_t *emitter;
    const qn_tree *tree;
    size_t level;
    QN_VEC(uint32_t) parts;
} writer;

static void put_node(writer *self, uint32_t node);

/* Returns false if the choice has no name. All but plain bytes are escaped as in a URL, so that the
 * word never needs the quotes that would make it a text. */
static bool put_name(yaml_emitter_t *emitter, const char *prefix, const qn_shape *shape,
                     int64_t value) {
    const char *name = qn_name_of_choice(shape, value);
    if (name == NULL) {
        return false;
    }
    qn_text word = {0};
    qn_text_add(&word, prefix);
    for (; *name != '\0'; name++) {
        const bool is_plain = *name >= ' ' && *name <= '~' && strchr("%#,:?[]{}", *name) == NULL &&
                              (*name != ' ' || name[1] != '\0');
        qn_text_format(&word, is_plain ? "%c" : "%%%02X", (unsigned char)*name);
    }
    qn_yaml_put_word(emitter, word.items);
    QN_RELEASE(&word);
    return true;
}

static void put_integer(yaml_emitter_t *emitter, const qn_shape *shape, int64_t value) {
    if (put_name(emitter, ENUM, shape, value)) {
        return;
    }
    char digits[24];
    if ((shape->flags & QN_SHAPE_BIASED) != 0) {
        (void)snprintf(digits, sizeof digits, "%" PRIu64, (uint64_t)qn_toggle_bias(value));
    } else {
        (void)snprintf(digits, sizeof digits, "%" PRId64, value);
    }
    qn_yaml_put_word(emitter, digits);
}

/* A real never looks like an integer. */
static void put_real(yaml_emitter_t *emitter, double value) {
    qn_text text = {0};
    qn_text_add(&text, isnan(value)   ? (signbit(value) ? "-.nan" : ".nan")
                       : isinf(value) ? (value > 0 ? ".inf" : "-.inf")
                                      : qn_real_numeral(value).text);
    qn_text_add(&text, strpbrk(text.items, ".e") == NULL ? ".0" : "");
    qn_yaml_put_word(emitter, text.items);
    QN_RELEASE(&text);
}

/* So that it cannot be mistaken for a branch, a repeat or a bare key. */
static bool is_plain_name(const char *name) {
    qn_text printable = {0};
    qn_text_add_printable(&printable, name);
    const bool is_plain =
        name[0] != '\0' && printable.len == strlen(name) && strpbrk(name, " #<") == NULL;
    QN_RELEASE(&printable);
    return is_plain;
}

static void put_group(writer *self, uint32_t group) {
    yaml_emitter_t *emitter = self->emitter;
    const qn_tree *tree = self->tree;
    qn_index counts = {0};
    qn_text text = {0};
    qn_yaml_open_mapping(emitter, group != 0);
    for (uint32_t child = group + 1; child < qn_span_end(tree, group);
         child = qn_span_end(tree, child)) {
        const uint32_t key = qn_shape_at(tree, child)->key;
        qn_key_name name;
        qn_text_truncate(&text, 0);
        if (qn_find_key_name(key, &name) && is_plain_name(name.text)) {
            qn_text_add(&text, name.text);
        } else {
            qn_text_format(&text, NAMELESS "%" PRIu32, key);
        }
        size_t *count = qn_index_count(&counts, qn_hash_mix(0, key));
        ++*count;
        if (*count > 1) {
            qn_text_format(&text, "#%zu", *count);
        }
        qn_yaml_put_word(emitter, text.items);
        put_node(self, child);
    }
    qn_yaml_close_mapping(emitter);
    qn_index_release(&counts);
    QN_RELEASE(&text);
}

static void put_alternative(writer *self, uint32_t node) {
    yaml_emitter_t *emitter = self->emitter;
    const qn_tree *tree = self->tree;
    const qn_shape *shape = qn_shape_at(tree, node);
    const int64_t branch = tree->nodes.items[node].value.integer;
    qn_yaml_open_mapping(emitter, true);
    if (!put_name(emitter, (shape->flags & QN_SHAPE_COMMAND) != 0 ? COMMAND : VARIANT, shape,
                  branch)) {
        char key[32];
        (void)snprintf(key, sizeof key, BRANCH "%" PRId64, branch);
        qn_yaml_put_word(emitter, key);
    }
    if (tree->nodes.items[node].size > 1) {
        put_node(self, node + 1);
    } else {
        qn_yaml_put_word(emitter, "null");
    }
    qn_yaml_close_mapping(emitter);
}

static void put_string(yaml_emitter_t *emitter, qn_column bytes) {
    qn_text text = {0};
    if (qn_is_plain_text((const char *)bytes.first, bytes.count)) {
        qn_text_add_bytes(&text, bytes.first, bytes.count);
        qn_yaml_put_quoted(emitter, qn_text_string(&text));
    } else {
        qn_text_add_escaped_bytes(&text, bytes.first, bytes.count);
        qn_yaml_open_mapping(emitter, true);
        qn_yaml_put_word(emitter, ESCAPED);
        qn_yaml_put_text(emitter, text.items);
        qn_yaml_close_mapping(emitter);
    }
    QN_RELEASE(&text);
}

static void put_scalars(yaml_emitter_t *emitter, const qn_shape *shape, qn_column values) {
    for (uint32_t i = 0; i < values.count; i++) {
        if (shape->kind == QN_NODE_INTEGER) {
            put_integer(emitter, shape, qn_column_get(values, i).integer);
        } else {
            put_real(emitter, qn_column_get(values, i).real);
        }
    }
}

static void put_part(writer *self, uint32_t node) {
    char key[32];
    *QN_PUSH(&self->parts) = node;
    (void)snprintf(key, sizeof key, PART "%zu", self->parts.len);
    qn_yaml_open_mapping(self->emitter, true);
    qn_yaml_put_word(self->emitter, key);
    qn_yaml_put_word(self->emitter, "null");
    qn_yaml_close_mapping(self->emitter);
}

static void put_node(writer *self, uint32_t node) {
    yaml_emitter_t *emitter = self->emitter;
    const qn_tree *tree = self->tree;
    const qn_shape *shape = qn_shape_at(tree, node);
    qn_column bytes;
    self->level++;
    if (qn_is_scalar(shape)) {
        put_scalars(emitter, shape, qn_values_at(tree, node));
    } else if (qn_string_at(tree, node, &bytes)) {
        put_string(emitter, bytes);
    } else if (self->level > MOST_LEVELS) {
        put_part(self, node);
    } else if (shape->kind == QN_NODE_ALTERNATIVE) {
        put_alternative(self, node);
    } else if (shape->kind == QN_NODE_LIST) {
        qn_yaml_open_sequence(emitter);
        for (uint32_t item = node + 1; item < qn_span_end(tree, node);
             item = qn_span_end(tree, item)) {
            put_node(self, item);
        }
        qn_yaml_close_sequence(emitter);
    } else {
        put_group(self, node);
    }
    self->level--;
}

void qn_yaml_put_choices(yaml_emitter_t *emitter, const qn_tree *tree) {
    writer self = {.emitter = emitter, .tree = tree};
    qn_yaml_put_word(emitter, "choices");
    put_group(&self, 0);
    if (self.parts.len > 0) {
        qn_yaml_put_word(emitter, "parts");
        qn_yaml_open_sequence(emitter);
        for (size_t i = 0; i < self.parts.len; i++) {
            put_node(&self, self.parts.items[i]);
        }
        qn_yaml_close_sequence(emitter);
    }
    QN_RELEASE(&self.parts);
}

typedef struct reader {
    qn_tree *tree;
    bool has_strings; /* otherwise what is in quotes is a number too */
    const char *path;
    qn_text *error;
    const qn_yaml *parts; /* may be NULL */
    qn_index used_parts;
    size_t depth;
} reader;

static bool read_node(reader *self, const qn_yaml *from, uint32_t key);

static uint32_t add_node(reader *self, qn_shape shape, qn_value value) {
    return qn_tree_add(self->tree, qn_tree_intern(self->tree, shape), value);
}

static bool is_digits(const char *text) {
    return text[0] != '\0' && text[strspn(text, DIGITS)] == '\0';
}

static bool begins_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Adds a node for a word that put_name wrote. */
static bool add_named(reader *self, const qn_yaml *word, qn_shape shape) {
    qn_text name = {0};
    for (const char *at = strchr(word->text, ' ') + 1; *at != '\0'; at++) {
        char byte = *at;
        if (byte == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            byte = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        qn_text_add_bytes(&name, &byte, 1);
    }
    qn_name_choices(&shape,
                    begins_with(word->text, COMMAND) ? QN_SHAPE_COMMAND : QN_SHAPE_ENUMERATED,
                    &(const char *){qn_text_string(&name)}, 0, 1);
    add_node(self, shape, qn_integer(0));
    QN_RELEASE(&name);
    return (shape.flags & QN_SHAPE_NAMED) != 0 ||
           qn_yaml_refuse(self->error, self->path, word, "there is no room for so many names");
}

static bool read_scalar(reader *self, const qn_yaml *from, uint32_t key) {
    const char *text = from->text;
    if (begins_with(text, ENUM)) {
        return add_named(self, from, (qn_shape){.kind = QN_NODE_INTEGER, .key = key});
    }
    const char *unsigned_part = text + (text[0] == '-' || text[0] == '+');
    if (!is_digits(unsigned_part)) {
        double real = 0;
        if (strcasecmp(unsigned_part, ".inf") == 0 || strcasecmp(unsigned_part, ".nan") == 0) {
            real = copysign(strcasecmp(unsigned_part, ".nan") == 0 ? NAN : INFINITY,
                            text[0] == '-' ? -1 : 1);
        } else if (!qn_parse_real(text, &real)) {
            return qn_yaml_refuse(
                self->error, self->path, from,
                "expected a number among the choices, or a text in quotes, not \"%.100s\"", text);
        }
        add_node(self, (qn_shape){.kind = QN_NODE_REAL, .key = key}, qn_real(real));
        return true;
    }
    errno = 0;
    const int64_t bits =
        text[0] == '-' ? strtoll(text, NULL, 10) : (int64_t)strtoull(text, NULL, 10);
    const bool is_biased = text[0] != '-' && bits < 0;
    if (errno != 0) {
        return qn_yaml_refuse(self->error, self->path, from, "%.100s does not fit in 64 bits",
                              text);
    }
    add_node(
        self,
        (qn_shape){.kind = QN_NODE_INTEGER, .key = key, .flags = is_biased ? QN_SHAPE_BIASED : 0},
        qn_integer(is_biased ? qn_toggle_bias(bits) : bits));
    return true;
}

static bool add_string(reader *self, const qn_yaml *from, uint32_t key, const char *bytes,
                       size_t len) {
    qn_buffer *buffer = &self->tree->packed;
    if (buffer->bytes.len + len > QN_MAX_PACKED_BYTES) {
        return qn_yaml_refuse(self->error, self->path, from,
                              "the case is past the limit of %d bytes", QN_MAX_PACKED_BYTES);
    }
    const uint32_t list = add_node(
        self,
        (qn_shape){.kind = QN_NODE_LIST, .key = key, .flags = QN_SHAPE_BYTES | QN_SHAPE_SAVED},
        qn_integer((int64_t)len));
    if (len > 0) {
        const qn_shape byte = {
            .kind = QN_NODE_INTEGER, .max.integer = UINT8_MAX, .flags = QN_SHAPE_PACKED};
        add_node(self, byte, (qn_value){.packed = {(uint32_t)buffer->bytes.len, (uint32_t)len}});
        memcpy(qn_buffer_add(buffer, len), bytes, len);
    }
    qn_tree_close(self->tree, list);
    return true;
}

static bool read_escaped(reader *self, const qn_yaml *from, uint32_t key) {
    if (from->kind != QN_YAML_SCALAR) {
        return qn_yaml_refuse(self->error, self->path, from, "expected the bytes in single quotes");
    }
    qn_text bytes = {0};
    const char *wrong = qn_unescape_bytes(&bytes, from->text);
    const bool is_read =
        wrong == NULL ? add_string(self, from, key, bytes.items, bytes.len)
                      : qn_yaml_refuse(self->error, self->path, from,
                                       "character %zu of the bytes begins no escape; expected "
                                       "\\\\, \\n, \\r, \\t, \\xff or \\x{00ff}",
                                       (size_t)(wrong - from->text) + 1);
    QN_RELEASE(&bytes);
    return is_read;
}

static bool is_numbered(const char *text, const char *prefix) {
    return begins_with(text, prefix) && is_digits(text + strlen(prefix));
}

static uint32_t key_from(const char *written) {
    qn_text name = {0};
    qn_text_add_bytes(&name, written, strcspn(written, "#"));
    uint32_t key = qn_key_of(name.items);
    if (is_numbered(name.items, NAMELESS)) {
        key = (uint32_t)strtoul(name.items + strlen(NAMELESS), NULL, 10);
    } else {
        qn_learn_key(qn_all_key_names(), key, name.items);
    }
    QN_RELEASE(&name);
    return key;
}

static bool read_deeper(reader *self, const qn_yaml *from, uint32_t key) {
    if (self->depth > QN_MAX_DEPTH + 2 * QN_MAX_DEPTH / MOST_LEVELS) {
        return qn_yaml_refuse(self->error, self->path, from,
                              "this nests past the limit of %d levels", QN_MAX_DEPTH);
    }
    self->depth++;
    const bool is_valid = read_node(self, from, key);
    self->depth--;
    return is_valid;
}

static bool read_span(reader *self, const qn_yaml *from, uint32_t key) {
    const bool is_list = from->kind == QN_YAML_SEQUENCE;
    const char *head = !is_list && from->count == 2 ? from->children->text : "";
    const bool is_named = begins_with(head, COMMAND) || begins_with(head, VARIANT);
    const bool is_branch = is_named || is_numbered(head, BRANCH);
    const qn_node_kind kind = is_list     ? QN_NODE_LIST
                              : is_branch ? QN_NODE_ALTERNATIVE
                                          : QN_NODE_GROUP;
    const qn_shape shape = {.kind = kind, .key = key};
    const uint32_t node = qn_tree_len(self->tree);
    bool is_valid = true;
    if (is_named) {
        is_valid = add_named(self, from->children, shape);
    } else {
        add_node(self, shape,
                 qn_integer(is_list     ? from->count
                            : is_branch ? strtoll(head + strlen(BRANCH), NULL, 10)
                                        : 0));
    }
    for (uint32_t i = !is_list; i < from->count && is_valid; i += is_list ? 1 : 2) {
        const qn_yaml *child = &from->children[i];
        is_valid = (is_branch && child->kind == QN_YAML_NULL) ||
                   read_deeper(self, child, kind == QN_NODE_GROUP ? key_from(child[-1].text) : 0);
    }
    qn_tree_close(self->tree, node);
    return is_valid;
}

/* Each is used once, so a small file cannot stand for a vast case. */
static bool read_part(reader *self, const qn_yaml *name, uint32_t key) {
    const uint64_t number = strtoull(name->text + strlen(PART), NULL, 10);
    if (self->parts == NULL || self->parts->kind != QN_YAML_SEQUENCE || number == 0 ||
        number > self->parts->count) {
        return qn_yaml_refuse(self->error, self->path, name, "`parts` has no %.100s", name->text);
    }
    if (++*qn_index_count(&self->used_parts, qn_hash_mix(0, number)) > 1) {
        return qn_yaml_refuse(self->error, self->path, name, "%.100s is used twice", name->text);
    }
    return read_deeper(self, &self->parts->children[number - 1], key);
}

static bool read_node(reader *self, const qn_yaml *from, uint32_t key) {
    if (qn_tree_len(self->tree) + 1 >= QN_MAX_CHOICES) {
        return qn_yaml_refuse(self->error, self->path, from,
                              "the case is past the limit of %d choices", QN_MAX_CHOICES);
    }
    if (self->has_strings && from->is_quoted) {
        return add_string(self, from, key, from->text, strlen(from->text));
    }
    if (self->has_strings && from->kind == QN_YAML_MAPPING && from->count == 2 &&
        strcmp(from->children->text, ESCAPED) == 0) {
        return read_escaped(self, &from->children[1], key);
    }
    if (from->kind == QN_YAML_MAPPING && from->count == 2 &&
        is_numbered(from->children->text, PART)) {
        return read_part(self, from->children, key);
    }
    return from->kind > QN_YAML_SCALAR ? read_span(self, from, key) : read_scalar(self, from, key);
}

bool qn_choices_from_yaml(qn_tree *tree, const qn_yaml *file, bool has_strings, const char *path,
                          qn_text *error) {
    const qn_yaml *choices = qn_yaml_find(file, "choices");
    reader self = {tree, has_strings, path, error, .parts = qn_yaml_find(file, "parts")};
    if (choices->kind != QN_YAML_MAPPING) {
        return qn_yaml_refuse(error, path, choices, "expected `name: value` lines as the choices");
    }
    const bool is_valid = read_span(&self, choices, 0);
    qn_index_release(&self.used_parts);
    return is_valid;
}
