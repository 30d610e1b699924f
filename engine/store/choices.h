/* A choice tree as YAML. docs/formats.md has the format. What is read has no bounds or tags,
 * so it is good only as a proposal. */
#ifndef QN_STORE_CHOICES_H
#define QN_STORE_CHOICES_H

#include "choice/tree.h"
#include "config/yaml_reader.h"
#include "store/yaml_writer.h"

/* These write and read the keys `choices` and `parts` of a file's mapping. */
void qn_yaml_put_choices(yaml_emitter_t *emitter, const qn_tree *tree);

/* `tree` must be empty. Format 1 has no strings. On failure this adds the place and the cause to
 * `error`. */
bool qn_choices_from_yaml(qn_tree *tree, const qn_yaml *file, bool has_strings, const char *path,
                          qn_text *error);

#endif
