#include "feedback/places.h"

#include "feedback/told.h"
#include "platform/stack.h"

#include <inttypes.h>

#define AT_OFFSET " at offset 0x"
#define UNNAMED "code"

static const char *without_folders(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

/* The id of the block at offset 0. It is never 0, and leaves the top bit clear. */
static uint64_t first_id_of(const qn_module *module) {
    return ((qn_hash_string(without_folders(module->path)) >> 33) | 1) << 32;
}

void qn_find_code_range(qn_block_ids *ids, uintptr_t address) {
    for (const qn_code_range *range = ids->seen.items; range < QN_END(&ids->seen); range++) {
        if (address - range->start < range->size) {
            ids->latest = *range;
            return;
        }
    }
    qn_module module;
    ids->latest = (qn_code_range){address, 1, 0}; /* if its library has been unloaded */
    if (qn_module_at(address, &module)) {
        ids->latest = (qn_code_range){module.start, module.end - module.start,
                                      first_id_of(&module) - module.base};
        *QN_PUSH(&ids->seen) = ids->latest;
    }
}

uintptr_t qn_address_of_block(uint64_t block) {
    const uint32_t offset = (uint32_t)block;
    qn_module module;
    for (size_t number = 0; qn_module_numbered(number, &module); number++) {
        if (first_id_of(&module) + offset == block) {
            return module.base + offset;
        }
    }
    return 0;
}

uint64_t qn_function_of_block(uint64_t block) {
    const uintptr_t address = qn_address_of_block(block);
    const uintptr_t start = (uintptr_t)_Unwind_FindEnclosingFunction((void *)address);
    return start != 0 ? block - (address - start) : 0;
}

void qn_text_add_place(qn_text *text, const qn_symbol *symbol, bool has_folders) {
    qn_text_add_printable(text, symbol->function[0] != '\0' ? symbol->function
                                : symbol->is_named          ? "the property"
                                                            : UNNAMED);
    if (symbol->line > 0) {
        qn_text_add(text, " at ");
        qn_text_add_printable(text, has_folders ? symbol->file : without_folders(symbol->file));
        qn_text_format(text, ":%d", symbol->line);
    } else {
        qn_text_format(text, AT_OFFSET "%" PRIxPTR, symbol->offset);
    }
}

/* Of a place without its line or its offset. */
static size_t function_len(const char *place) {
    const char *offset = strstr(place, AT_OFFSET);
    const char *end = offset != NULL ? offset : strrchr(place, ':');
    return end != NULL ? (size_t)(end - place) : strlen(place);
}

int qn_line_of_place(const char *place) {
    const char *colon = qn_has_line(place) ? strrchr(place, ':') : NULL;
    return colon != NULL ? (int)strtol(colon + 1, NULL, 10) : 0;
}

bool qn_in_same_function(const char *place, const char *other) {
    const size_t len = function_len(place);
    return len == function_len(other) && memcmp(place, other, len) == 0;
}

uint64_t qn_hash_of_function(const char *place) {
    return qn_hash_bytes(place, function_len(place));
}

bool qn_has_line(const char *place) {
    return place[0] != '\0' && strstr(place, AT_OFFSET) == NULL;
}

bool qn_is_same_cause(const qn_text *place, const qn_texts *callers, const qn_text *other_place,
                      const qn_texts *other_callers) {
    const char *own = qn_text_string(place);
    if (qn_in_same_function(own, UNNAMED AT_OFFSET)) {
        return strcmp(own, qn_text_string(other_place)) == 0;
    }
    return qn_in_same_function(own, qn_text_string(other_place)) &&
           (callers->len == 0 || other_callers->len == 0 ||
            qn_in_same_function(qn_text_string(callers->items),
                                qn_text_string(other_callers->items)));
}

void qn_places_want(qn_places *places, uint64_t block) {
    if (qn_index_find(&places->starts, block) == QN_ABSENT) {
        *QN_PUSH(&places->wanted) = block;
    }
}

static void add_name(void *context, size_t index, size_t depth, const qn_symbol *symbol) {
    qn_places *places = context;
    const uint64_t block = places->wanted.items[index];
    qn_symbol named = *symbol;
    named.offset = (uint32_t)block - 1; /* also for a module that is not loaded here */
    if (depth == 0) {
        *qn_index_at(&places->starts, block) = places->names.len;
        *qn_index_at(&places->file_starts, block) = places->files.len;
        qn_text_add_bytes(&places->files, symbol->file, strlen(symbol->file) + 1);
    } else {
        qn_text_truncate(&places->names, places->names.len - 1);
    }
    qn_text_add_place(&places->names, &named, places->has_folders);
    qn_text_add_bytes(&places->names, "\0", 2);
}

/* Names those of the wanted places that another process has told, and leaves the rest wanted. */
static void name_told_places(qn_places *places) {
    size_t left = 0;
    for (size_t i = 0; i < places->wanted.len; i++) {
        qn_symbol symbol;
        if (qn_find_told_place(places->wanted.items[i], &symbol)) {
            add_name(places, i, 0, &symbol);
        } else {
            places->wanted.items[left++] = places->wanted.items[i];
        }
    }
    places->wanted.len = left;
}

static int compare_ids(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

const char *qn_place_of_block(qn_places *places, uint64_t block) {
    qn_places_want(places, block);
    name_told_places(places);
    const size_t count = places->wanted.len;
    if (count > 0) {
        /* This brings each module's blocks together. */
        qsort(places->wanted.items, count, sizeof block, compare_ids);
        uintptr_t *calls = qn_allocated(calloc(count, sizeof *calls));
        for (size_t i = 0; i < count; i++) {
            calls[i] = qn_address_of_block(places->wanted.items[i]) - 1;
        }
        qn_visit_symbols(calls, count, add_name, places);
        free(calls);
        places->wanted.len = 0;
    }
    return places->names.items + qn_index_find(&places->starts, block);
}

const char *qn_file_of_block(const qn_places *places, uint64_t block) {
    const size_t start = qn_index_find(&places->file_starts, block);
    return start != QN_ABSENT ? places->files.items + start : "";
}

void qn_places_release(qn_places *places) {
    qn_index_release(&places->file_starts);
    QN_RELEASE(&places->files);
    QN_RELEASE(&places->wanted);
    qn_index_release(&places->starts);
    QN_RELEASE(&places->names);
}
