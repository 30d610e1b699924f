/* Writes one YAML document to a text, with libyaml. All strings must be UTF-8. */
#ifndef QN_STORE_YAML_WRITER_H
#define QN_STORE_YAML_WRITER_H

#include "base/text.h"

#include <yaml.h>

void qn_yaml_begin(yaml_emitter_t *emitter, qn_text *text);
void qn_yaml_end(yaml_emitter_t *emitter);

/* A number or a name, which needs no quotes. */
void qn_yaml_put_word(yaml_emitter_t *emitter, const char *word);
/* Users' text. */
void qn_yaml_put_text(yaml_emitter_t *emitter, const char *text);
/* The same in double quotes, where line breaks and tabs are escaped. */
void qn_yaml_put_quoted(yaml_emitter_t *emitter, const char *text);

void qn_yaml_open_mapping(yaml_emitter_t *emitter, bool is_inline);
void qn_yaml_close_mapping(yaml_emitter_t *emitter);
void qn_yaml_open_sequence(yaml_emitter_t *emitter);
void qn_yaml_close_sequence(yaml_emitter_t *emitter);

#endif
