#include "store/yaml_writer.h"

enum {
    COLUMNS = 90
};

static int add_bytes(void *text, unsigned char *bytes, size_t len) {
    qn_text_add_bytes(text, bytes, len);
    return 1;
}

/* With events in order and text in UTF-8, libyaml fails only for want of memory. */
static void emit(yaml_emitter_t *emitter, yaml_event_t *event, int is_made) {
    qn_allocated(is_made && yaml_emitter_emit(emitter, event) ? emitter : NULL);
}

void qn_yaml_begin(yaml_emitter_t *emitter, qn_text *text) {
    qn_allocated(yaml_emitter_initialize(emitter) ? emitter : NULL);
    yaml_emitter_set_output(emitter, add_bytes, text);
    yaml_emitter_set_unicode(emitter, 1);
    yaml_emitter_set_width(emitter, COLUMNS);
    yaml_event_t event;
    emit(emitter, &event, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING));
    emit(emitter, &event, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1));
}

void qn_yaml_end(yaml_emitter_t *emitter) {
    yaml_event_t event;
    emit(emitter, &event, yaml_document_end_event_initialize(&event, 1));
    emit(emitter, &event, yaml_stream_end_event_initialize(&event));
    yaml_emitter_delete(emitter);
}

static void put_scalar(yaml_emitter_t *emitter, const char *text, yaml_scalar_style_t style) {
    yaml_event_t event;
    emit(emitter, &event,
         yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text, -1, 1, 1,
                                      style));
}

void qn_yaml_put_word(yaml_emitter_t *emitter, const char *word) {
    put_scalar(emitter, word, YAML_PLAIN_SCALAR_STYLE);
}

void qn_yaml_put_text(yaml_emitter_t *emitter, const char *text) {
    put_scalar(emitter, text,
               strchr(text, '\n') != NULL ? YAML_LITERAL_SCALAR_STYLE
                                          : YAML_SINGLE_QUOTED_SCALAR_STYLE);
}

void qn_yaml_put_quoted(yaml_emitter_t *emitter, const char *text) {
    put_scalar(emitter, text, YAML_DOUBLE_QUOTED_SCALAR_STYLE);
}

void qn_yaml_open_mapping(yaml_emitter_t *emitter, bool is_inline) {
    yaml_event_t event;
    emit(emitter, &event,
         yaml_mapping_start_event_initialize(&event, NULL, NULL, 1,
                                             is_inline ? YAML_FLOW_MAPPING_STYLE
                                                       : YAML_BLOCK_MAPPING_STYLE));
}

void qn_yaml_close_mapping(yaml_emitter_t *emitter) {
    yaml_event_t event;
    emit(emitter, &event, yaml_mapping_end_event_initialize(&event));
}

void qn_yaml_open_sequence(yaml_emitter_t *emitter) {
    yaml_event_t event;
    emit(emitter, &event,
         yaml_sequence_start_event_initialize(&event, NULL, NULL, 1, YAML_FLOW_SEQUENCE_STYLE));
}

void qn_yaml_close_sequence(yaml_emitter_t *emitter) {
    yaml_event_t event;
    emit(emitter, &event, yaml_sequence_end_event_initialize(&event));
}
