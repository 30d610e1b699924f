/* This takes libyaml's events, not its documents, so that a limit is met before the work is done.
 */
#include "config/yaml_reader.h"

#include "base/hash.h"
#include "base/names.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <yaml.h>

typedef struct anchor {
    qn_yaml node;
    size_t nodes; /* that it stands for */
    size_t depth; /* of its deepest, below it */
} anchor;

typedef struct reader {
    const char *path;
    const qn_yaml_limits *limits;
    qn_arena *arena;
    qn_text *error;
    FILE *file;
    size_t bytes;
    int read_error;
    yaml_parser_t parser;
    yaml_event_t event;
    size_t nodes;
    size_t deepest;
    QN_VEC(qn_yaml) pending; /* the children of the collections that are open */
    QN_VEC(anchor) anchors;
    qn_index anchor_places;
} reader;

bool qn_yaml_refuse(qn_text *error, const char *path, const qn_yaml *at, const char *format, ...) {
    qn_text_format(error, "%s:%u:%u: ", path, at->line, at->column);
    va_list arguments;
    va_start(arguments, format);
    qn_text_vformat(error, format, arguments);
    va_end(arguments);
    return false;
}

#define REFUSE(self, at, ...) qn_yaml_refuse((self)->error, (self)->path, at, __VA_ARGS__)

static qn_yaml node_at(yaml_mark_t mark) {
    return (qn_yaml){
        .line = (uint32_t)mark.line + 1, .column = (uint32_t)mark.column + 1, .text = ""};
}

static int read_bytes(void *context, unsigned char *buffer, size_t size, size_t *got) {
    reader *self = context;
    *got = fread(buffer, 1, size, self->file);
    self->bytes += *got;
    self->read_error = ferror(self->file) ? errno : 0;
    return self->read_error == 0 && self->bytes <= self->limits->bytes;
}

static bool next_event(reader *self) {
    yaml_event_delete(&self->event);
    if (yaml_parser_parse(&self->parser, &self->event)) {
        return true;
    }
    const yaml_parser_t *parser = &self->parser;
    if (self->read_error != 0) {
        qn_text_format(self->error, "%s: %s", self->path, strerror(self->read_error));
    } else if (self->bytes > self->limits->bytes) {
        qn_text_format(self->error, "%s: it is past the limit of %zu bytes", self->path,
                       self->limits->bytes);
    } else if (parser->error == YAML_READER_ERROR) {
        qn_text_format(self->error,
                       "%s: byte %zu: %s; expected text in UTF-8, or UTF-16 with a BOM", self->path,
                       parser->problem_offset + 1, parser->problem);
    } else {
        const qn_yaml at = node_at(parser->problem_mark);
        REFUSE(self, &at, "%s%s%s", parser->problem != NULL ? parser->problem : "out of memory",
               parser->context != NULL ? ", " : "", parser->context != NULL ? parser->context : "");
    }
    return false;
}

static bool count_nodes(reader *self, const qn_yaml *at, size_t nodes, size_t depth) {
    self->nodes += nodes;
    self->deepest = QN_MAX(self->deepest, depth);
    if (depth > self->limits->depth) {
        return REFUSE(self, at, "this nests past the limit of %zu levels", self->limits->depth);
    }
    return self->nodes <= self->limits->nodes ||
           REFUSE(self, at, "the file is past the limit of %zu values, counting aliases in full",
                  self->limits->nodes);
}

static bool read_alias(reader *self, size_t depth, qn_yaml *node) {
    const char *name = (const char *)self->event.data.alias.anchor;
    const size_t place = *qn_index_at(&self->anchor_places, qn_hash_string(name));
    if (place == QN_ABSENT) {
        return REFUSE(self, node, "*%s names no anchor that ends before it; quote it if it is text",
                      name);
    }
    const anchor *found = &self->anchors.items[place];
    if (!count_nodes(self, node, found->nodes, depth + found->depth)) {
        return false;
    }
    *node = found->node;
    return true;
}

static bool read_scalar(reader *self, qn_yaml *node) {
    const char *text = (const char *)self->event.data.scalar.value;
    if (strlen(text) != self->event.data.scalar.length) {
        return REFUSE(self, node, "this has a zero byte in it");
    }
    node->is_quoted = self->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    const bool is_null = !node->is_quoted && (text[0] == '\0' || strcmp(text, "~") == 0 ||
                                              strcasecmp(text, "null") == 0);
    node->kind = is_null ? QN_YAML_NULL : QN_YAML_SCALAR;
    node->text = qn_arena_copy_string(self->arena, text);
    return true;
}

/* Adds the pairs whose keys are new, from a mapping or from each of a sequence of them. */
static bool merge(reader *self, const qn_yaml *from, qn_index *keys) {
    if (from->kind == QN_YAML_SCALAR) {
        return REFUSE(self, from, "<< takes a mapping, or a sequence of them");
    }
    for (uint32_t i = 0; i < from->count; i += from->kind == QN_YAML_MAPPING ? 2 : 1) {
        if (from->kind == QN_YAML_SEQUENCE) {
            if (!merge(self, &from->children[i], keys)) {
                return false;
            }
            continue;
        }
        size_t *line = qn_index_at(keys, qn_hash_string(from->children[i].text));
        if (*line == QN_ABSENT) {
            *line = from->children[i].line;
            QN_EXTEND(&self->pending, &from->children[i], 2);
        }
    }
    return true;
}

/* Checks the pending pairs from `first` on, and replaces `<<` by what it brings. */
static bool finish_mapping(reader *self, size_t first, qn_index *keys) {
    qn_yaml merged = {.kind = QN_YAML_NULL};
    size_t kept = first;
    for (size_t i = first; i < self->pending.len; i += 2) {
        const qn_yaml *key = &self->pending.items[i];
        if (key->kind > QN_YAML_SCALAR) {
            return REFUSE(self, key, "expected a name as the key");
        }
        size_t *line = qn_index_at(keys, qn_hash_string(key->text));
        if (*line != QN_ABSENT) {
            return REFUSE(self, key, "%s is given twice; it is also on line %zu", key->text, *line);
        }
        *line = key->line;
        if (strcmp(key->text, "<<") == 0) {
            merged = key[1];
        } else {
            memmove(&self->pending.items[kept], key, 2 * sizeof *key);
            kept += 2;
        }
    }
    self->pending.len = kept;
    return merge(self, &merged, keys);
}

static bool read_node(reader *self, size_t depth, qn_yaml *node);

static bool read_collection(reader *self, size_t depth, qn_yaml *node) {
    node->kind = self->event.type == YAML_MAPPING_START_EVENT ? QN_YAML_MAPPING : QN_YAML_SEQUENCE;
    const size_t first = self->pending.len;
    for (;;) {
        if (!next_event(self)) {
            return false;
        }
        if (self->event.type == YAML_MAPPING_END_EVENT ||
            self->event.type == YAML_SEQUENCE_END_EVENT) {
            break;
        }
        qn_yaml child;
        if (!read_node(self, depth + 1, &child)) {
            return false;
        }
        *QN_PUSH(&self->pending) = child;
    }
    qn_index keys = {0};
    const bool is_valid = node->kind == QN_YAML_SEQUENCE || finish_mapping(self, first, &keys);
    qn_index_release(&keys);
    node->count = (uint32_t)(self->pending.len - first);
    if (node->count > 0) {
        node->children =
            qn_arena_copy(self->arena, self->pending.items + first, node->count * sizeof *node);
    }
    self->pending.len = first;
    return is_valid;
}

static const yaml_char_t *anchor_of(const yaml_event_t *event) {
    return event->type == YAML_SCALAR_EVENT          ? event->data.scalar.anchor
           : event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.anchor
                                                     : event->data.sequence_start.anchor;
}

/* Reads the node that the current event begins. */
static bool read_node(reader *self, size_t depth, qn_yaml *node) {
    *node = node_at(self->event.start_mark);
    if (self->event.type == YAML_ALIAS_EVENT) {
        return read_alias(self, depth, node);
    }
    const char *name = (const char *)anchor_of(&self->event);
    const uint64_t anchor_hash = name != NULL ? qn_hash_string(name) : 0;
    const size_t nodes_before = self->nodes;
    const size_t deepest_before = self->deepest;
    self->deepest = 0;
    if (!count_nodes(self, node, 1, depth) ||
        !(self->event.type == YAML_SCALAR_EVENT ? read_scalar(self, node)
                                                : read_collection(self, depth, node))) {
        return false;
    }
    if (anchor_hash != 0) {
        *qn_index_at(&self->anchor_places, anchor_hash) = self->anchors.len;
        *QN_PUSH(&self->anchors) =
            (anchor){*node, self->nodes - nodes_before, self->deepest - depth};
    }
    self->deepest = QN_MAX(self->deepest, deepest_before);
    return true;
}

/* Empty documents, as a stray `---` makes, do not count. */
static bool read_stream(reader *self, qn_yaml *root) {
    while (next_event(self)) {
        if (self->event.type == YAML_STREAM_END_EVENT) {
            return true;
        }
        qn_yaml document = {.kind = QN_YAML_NULL};
        if (self->event.type == YAML_DOCUMENT_START_EVENT &&
            !(next_event(self) && read_node(self, 0, &document))) {
            return false;
        }
        if (document.kind != QN_YAML_NULL && root->kind != QN_YAML_NULL) {
            return REFUSE(self, &document, "a second document begins here; expected only one");
        }
        *root = document.kind != QN_YAML_NULL ? document : *root;
    }
    return false;
}

/* Closes the file, which may be NULL for one that could not be opened. */
static const qn_yaml *read_file(FILE *file, const char *path, const qn_yaml_limits *limits,
                                qn_arena *arena, qn_text *error) {
    reader self = {.path = path, .limits = limits, .arena = arena, .error = error, .file = file};
    if (self.file == NULL) {
        qn_text_format(error, "%s: %s", path, strerror(errno));
        return NULL;
    }
    qn_allocated(yaml_parser_initialize(&self.parser) ? &self.parser : NULL);
    yaml_parser_set_input(&self.parser, read_bytes, &self);
    qn_yaml root = node_at((yaml_mark_t){0});
    const bool is_read = read_stream(&self, &root);
    yaml_event_delete(&self.event);
    yaml_parser_delete(&self.parser);
    (void)fclose(self.file);
    QN_RELEASE(&self.pending);
    QN_RELEASE(&self.anchors);
    qn_index_release(&self.anchor_places);
    return is_read ? qn_arena_copy(arena, &root, sizeof root) : NULL;
}

const qn_yaml *qn_yaml_read(const char *path, const qn_yaml_limits *limits, qn_arena *arena,
                            qn_text *error) {
    return read_file(fopen(path, "rbe"), path, limits, arena, error);
}

const qn_yaml *qn_yaml_parse(const char *bytes, size_t len, const char *name,
                             const qn_yaml_limits *limits, qn_arena *arena, qn_text *error) {
    return read_file(fmemopen((void *)bytes, len, "rb"), name, limits, arena, error);
}

const qn_yaml *qn_yaml_find(const qn_yaml *mapping, const char *key) {
    for (uint32_t i = 0; mapping->kind == QN_YAML_MAPPING && i < mapping->count; i += 2) {
        if (strcmp(mapping->children[i].text, key) == 0) {
            return &mapping->children[i + 1];
        }
    }
    return NULL;
}

bool qn_yaml_check_format(const qn_yaml *root, int newest, const char *path, qn_text *error) {
    const qn_yaml *format = NULL;
    for (uint32_t i = 0; root->kind == QN_YAML_MAPPING && i < root->count; i += 2) {
        format = qn_same_name(root->children[i].text, "format") ? &root->children[i + 1] : format;
    }
    double version = 1;
    if (format == NULL) {
        return true;
    }
    if (!qn_parse_real(format->text, &version) || !(version >= 1) || version != floor(version)) {
        return qn_yaml_refuse(error, path, format, "expected a format number, such as %d", newest);
    }
    return version <= newest ||
           qn_yaml_refuse(error, path, format,
                          "format %s is from a newer Quench; this one, %s, reads up to format %d",
                          format->text, QN_VERSION, newest);
}
