/* In the table, a list is its count, then where each name begins, in bytes, and then the names. */
#include "choice/named.h"

#include "choice/key_names.h"

enum {
    PROBES = 32,
    /* Names that are made afresh for each case must not fill the table that all others need. */
    MOST_LISTS_PER_PROCESS = QN_NAME_LIST_SLOTS / 8
};

/* The list of a tag, or NULL. */
static const uint32_t *find_list(const qn_name_lists *table, uint32_t tag) {
    for (uint32_t probe = 0; probe < PROBES; probe++) {
        const uint64_t slot = table->slots[(tag + probe) % QN_NAME_LIST_SLOTS];
        if (slot == 0 || slot >> 32 == tag) {
            return slot != 0 ? &table->words[(uint32_t)slot % QN_NAME_LIST_WORDS] : NULL;
        }
    }
    return NULL;
}

static const char *name_at(const char *const *names, size_t stride, size_t place) {
    const char *name = *(const char *const *)((const char *)names + place * stride);
    return name != NULL ? name : "";
}

static bool has_twins(const char *const *names, size_t stride, size_t count) {
    qn_index seen = {0};
    bool has = false;
    for (size_t i = 0; i < count && !has; i++) {
        const char *name = name_at(names, stride, i);
        has = name[0] != '\0' && ++*qn_index_count(&seen, qn_hash_string(name)) > 1;
    }
    qn_index_release(&seen);
    return has;
}

/* Names that cannot be told apart are kept as an empty list, so that they are looked at once. */
static void add_list(qn_name_lists *table, uint32_t tag, const char *const *names, size_t stride,
                     size_t count) {
    count = has_twins(names, stride, count) ? 0 : count;
    size_t at = (1 + count) * sizeof(uint32_t);
    size_t bytes = at;
    for (size_t i = 0; i < count; i++) {
        bytes += strlen(name_at(names, stride, i)) + 1;
    }
    const size_t words = bytes / sizeof(uint32_t) + 1;
    uint64_t first = table->used_words;
    do {
        if (first + words >= QN_NAME_LIST_WORDS) {
            return;
        }
    } while (!atomic_compare_exchange_weak(&table->used_words, &first, first + words));
    uint32_t *list = &table->words[++first]; /* so that no slot is 0 */
    list[0] = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        list[1 + i] = (uint32_t)at;
        at = (size_t)(stpcpy((char *)list + at, name_at(names, stride, i)) - (char *)list) + 1;
    }
    for (uint32_t probe = 0; probe < PROBES; probe++) {
        if (atomic_compare_exchange_strong(&table->slots[(tag + probe) % QN_NAME_LIST_SLOTS],
                                           &(uint64_t){0}, (uint64_t)tag << 32 | first)) {
            return;
        }
    }
}

void qn_name_choices(qn_shape *shape, uint32_t flag, const char *const *names, size_t stride,
                     size_t count) {
    static atomic_size_t added;
    qn_name_lists *table = &qn_all_key_names()->lists;
    for (size_t i = 0; i < count; i++) {
        shape->tag = qn_tag_mix(shape->tag, qn_key_of(name_at(names, stride, i)));
    }
    const uint32_t *list = find_list(table, shape->tag);
    if (list == NULL && added++ < MOST_LISTS_PER_PROCESS) {
        add_list(table, shape->tag, names, stride, count);
        list = find_list(table, shape->tag);
    }
    shape->flags |= list != NULL && list[0] == count ? flag : 0;
}

static const uint32_t *list_of(const qn_shape *shape) {
    static const uint32_t none = 0;
    const uint32_t *list = (shape->flags & QN_SHAPE_NAMED) != 0
                               ? find_list(&qn_all_key_names()->lists, shape->tag)
                               : NULL;
    return list != NULL ? list : &none;
}

const char *qn_name_of_choice(const qn_shape *shape, int64_t value) {
    const uint32_t *list = list_of(shape);
    const char *name = value >= 0 && value < list[0] ? (const char *)list + list[1 + value] : "";
    return name[0] != '\0' ? name : NULL;
}

int64_t qn_choice_named(const qn_shape *shape, const char *name) {
    const uint32_t *list = list_of(shape);
    for (uint32_t place = 0; place < list[0]; place++) {
        if (strcmp((const char *)list + list[1 + place], name) == 0) {
            return place;
        }
    }
    return QN_NO_PLACE;
}

uint32_t qn_kinds_of_names(const qn_tree *tree) {
    uint32_t flags = 0;
    for (size_t i = 0; i < tree->shapes.len; i++) {
        flags |= tree->shapes.items[i].flags;
    }
    return flags & QN_SHAPE_NAMED;
}
