/* Reads one YAML document into a tree, within limits. Aliases and `<<` are resolved, and a key that
 * is given twice is an error. */
#ifndef QN_CONFIG_YAML_READER_H
#define QN_CONFIG_YAML_READER_H

#include "base/arena.h"
#include "base/text.h"

typedef enum qn_yaml_kind {
    QN_YAML_NULL,
    QN_YAML_SCALAR,
    QN_YAML_SEQUENCE,
    QN_YAML_MAPPING /* its children are a key, a value, a key and so on; every key is a scalar */
} qn_yaml_kind;

typedef struct qn_yaml {
    qn_yaml_kind kind;
    bool is_quoted; /* or a block, so that it is text whatever it says */
    uint32_t line;  /* from 1 */
    uint32_t column;
    uint32_t count; /* of children */
    const char *text;
    const struct qn_yaml *children;
} qn_yaml;

typedef struct qn_yaml_limits {
    size_t bytes;
    size_t depth;
    size_t nodes; /* counting what each alias stands for */
} qn_yaml_limits;

/* The tree lives in `arena`. An empty file is a null. On failure this returns NULL, and adds
 * "path:line:column: why" to `error`. */
const qn_yaml *qn_yaml_read(const char *path, const qn_yaml_limits *limits, qn_arena *arena,
                            qn_text *error);

/* The same from bytes, which messages call `name`. */
const qn_yaml *qn_yaml_parse(const char *bytes, size_t len, const char *name,
                             const qn_yaml_limits *limits, qn_arena *arena, qn_text *error);

/* The value under a key of a mapping, or NULL. */
const qn_yaml *qn_yaml_find(const qn_yaml *mapping, const char *key);

/* Refuses a document whose `format` is not one from 1 to `newest`. It may have none. */
bool qn_yaml_check_format(const qn_yaml *root, int newest, const char *path, qn_text *error);

/* Adds "path:line:column: " and a message to `error`, and returns false. */
bool qn_yaml_refuse(qn_text *error, const char *path, const qn_yaml *at, const char *format, ...)
    QN_PRINTF_(4, 5);

#endif
