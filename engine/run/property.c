#include "run/property.h"

static QN_VEC(qn_property) declared;

qn_options qn_options_from(const qn_options *options, size_t size) {
    qn_options whole = {0};
    if (options != NULL) {
        memcpy(&whole, options, QN_MIN(size, sizeof whole));
    }
    return whole;
}

void qn_declare_property(qn_property property) {
    *QN_PUSH(&declared) = property;
}

void qn_declare_(qn_property_kind_ kind, const char *name, const char *file, int line,
                 void (*body)(void *user), const qn_language_ *language, const qn_options *options,
                 size_t options_size) {
    *QN_PUSH(&declared) = (qn_property){
        .kind = kind,
        .name = name,
        .file = file,
        .line = line,
        .body = {.call = body, .language = language},
        .options = qn_options_from(options, options_size),
    };
}

static int compare_places(const void *a, const void *b) {
    const qn_property *first = a;
    const qn_property *second = b;
    const int by_file = strcmp(first->file, second->file);
    const int by_line = first->line - second->line;
    return by_file != 0 ? by_file : by_line != 0 ? by_line : strcmp(first->name, second->name);
}

/* The order that constructors run in is the linker's business. */
const qn_property *qn_declared_properties(size_t *count) {
    if (declared.len > 0) {
        qsort(declared.items, declared.len, sizeof *declared.items, compare_places);
    }
    *count = declared.len;
    return declared.items;
}
