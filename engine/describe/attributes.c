#include "describe/attributes.h"

#include "gen/parts.h"

#include <quench/describe.h>

/* Where in the struct, and under which variant, a generator lies. */
typedef struct place {
    const char *path;
    size_t offset;
    int parent;
    int parent_value;
} place;

static const char *joined(qn_attributes *all, const char *path, const char *name) {
    qn_text text = {0};
    qn_text_format(&text, "%s%s%s", path, path[0] != '\0' ? "." : "", name);
    const char *copy = qn_arena_copy_string(&all->arena, text.items);
    QN_RELEASE(&text);
    return copy;
}

static qn_attribute *add(qn_attributes *all, place at, size_t size, size_t count) {
    qn_attribute *added = QN_PUSH(&all->list);
    *added = (qn_attribute){
        .path = at.path[0] != '\0' ? at.path : "value",
        .values = qn_allocated(qn_arena_take(&all->arena, (count + 1) * sizeof(char *))),
        .codes = qn_allocated(qn_arena_take(&all->arena, count * sizeof(int64_t))),
        .count = (int)count,
        .first_atom = all->atoms,
        .offset = at.offset,
        .size = size,
        .parent = at.parent,
        .parent_value = at.parent_value};
    added->values[count] = NULL;
    all->atoms += (int)count;
    return added;
}

static int64_t load_code(const void *at, size_t size) {
    return qn_load_integer(at, &(qn_type){.size = size, .kind = QN_TYPE_UNSIGNED});
}

static bool walk(qn_attributes *all, const qn_gen *gen, place at, qn_text *error);

static bool walk_members(qn_attributes *all, const qn_record_gen *record, place at,
                         qn_text *error) {
    bool is_valid = true;
    for (const qn_member *member = record->members;
         member < record->members + record->count && is_valid; member++) {
        is_valid = walk(all, member->gen,
                        (place){joined(all, at.path, member->name), at.offset + member->offset,
                                at.parent, at.parent_value},
                        error);
    }
    return is_valid;
}

static bool walk_union(qn_attributes *all, const qn_weight *branches, size_t count, place at,
                       qn_text *error) {
    const qn_record_gen *first = qn_as_record(branches[0].gen);
    const place tag = {at.path[0] != '\0' ? at.path : first->tag_name,
                       at.offset + first->tag_offset, at.parent, at.parent_value};
    const qn_attribute own = *add(all, tag, first->tag_size, count);
    const int parent = (int)all->list.len - 1;
    bool is_valid = true;
    for (size_t i = 0; i < count && is_valid; i++) {
        const qn_record_gen *variant = qn_as_record(branches[i].gen);
        own.values[i] = variant->variant;
        own.codes[i] = load_code(variant->tag, variant->tag_size);
        is_valid = walk_members(
            all, variant,
            (place){joined(all, at.path, variant->variant), at.offset, parent, (int)i}, error);
    }
    return is_valid;
}

static bool are_variants(const qn_weight *branches, size_t count) {
    bool are = branches != NULL;
    for (size_t i = 0; i < count && are; i++) {
        are = qn_as_record(branches[i].gen) != NULL && qn_as_record(branches[i].gen)->tag_size > 0;
    }
    return are;
}

static bool walk(qn_attributes *all, const qn_gen *gen, place at, qn_text *error) {
    const size_t count = (size_t)gen->shape.max.integer + 1;
    const char *const *names = qn_value_names(gen);
    if (qn_as_record(gen) != NULL) {
        return walk_members(all, qn_as_record(gen), at, error);
    }
    if (names == NULL && !are_variants(qn_branches_of(gen), count)) {
        qn_text_format(error,
                       "the attribute %s must be a qn_bool, a QN_ENUM, a QN_STRUCT or a QN_UNION",
                       at.path);
        return false;
    }
    if (all->list.len == QN_MAX_ATTRIBUTES || count > QN_MOST_VALUES) {
        qn_text_format(error, "%s is past the limit of %d attributes, with %d values each", at.path,
                       QN_MAX_ATTRIBUTES, QN_MOST_VALUES);
        return false;
    }
    if (names == NULL) {
        return walk_union(all, qn_branches_of(gen), count, at, error);
    }
    qn_attribute *added = add(all, at, gen->type.size, count);
    added->is_bool = gen->type.kind == QN_TYPE_BOOL;
    for (size_t i = 0; i < count; i++) {
        added->values[i] = names[i];
        added->codes[i] = (int64_t)i;
    }
    return true;
}

bool qn_path_ends_with(const char *path, const char *ending) {
    const size_t len = strlen(path);
    const size_t ending_len = strlen(ending);
    return len >= ending_len && strcmp(path + len - ending_len, ending) == 0 &&
           (len == ending_len || path[len - ending_len - 1] == '.');
}

static const char *shortest_name(const qn_attributes *attributes, const qn_attribute *attribute) {
    const char *name = attribute->path;
    for (const char *dot; (dot = strchr(name, '.')) != NULL; name = dot + 1) {
        for (size_t i = 0; i < attributes->list.len; i++) {
            const qn_attribute *other = &attributes->list.items[i];
            if (other != attribute && qn_path_ends_with(other->path, dot + 1)) {
                return name;
            }
        }
    }
    return name;
}

bool qn_attributes_read(qn_attributes *attributes, const qn_gen *gen, qn_text *error) {
    attributes->size = gen->type.size;
    const bool is_valid = walk(attributes, gen, (place){"", 0, QN_INACTIVE, 0}, error);
    for (qn_attribute *each = attributes->list.items; each < QN_END(&attributes->list); each++) {
        each->name = shortest_name(attributes, each);
    }
    return is_valid;
}

void qn_attributes_release(qn_attributes *attributes) {
    QN_RELEASE(&attributes->list);
    qn_arena_release(&attributes->arena);
}

const qn_attribute *qn_traits_load(const qn_attributes *attributes, const void *description,
                                   qn_trait *traits) {
    for (size_t i = 0; i < attributes->list.len; i++) {
        const qn_attribute *attribute = &attributes->list.items[i];
        traits[i] = QN_INACTIVE;
        if (!qn_is_active(attribute, traits)) {
            continue;
        }
        const int64_t code =
            load_code((const char *)description + attribute->offset, attribute->size);
        for (qn_trait value = 0; value < attribute->count && traits[i] == QN_INACTIVE; value++) {
            traits[i] = attribute->codes[value] == code ? value : traits[i];
        }
        if (traits[i] == QN_INACTIVE) {
            return attribute;
        }
    }
    return NULL;
}

void qn_traits_store(const qn_attributes *attributes, const qn_trait *traits, void *description) {
    for (size_t i = 0; i < attributes->list.len; i++) {
        const qn_attribute *attribute = &attributes->list.items[i];
        if (traits[i] != QN_INACTIVE) {
            qn_store_integer((char *)description + attribute->offset, attribute->size,
                             attribute->codes[traits[i]]);
        }
    }
}

void qn_text_add_traits(qn_text *text, const qn_attributes *attributes, const qn_trait *traits) {
    for (size_t i = 0; i < attributes->list.len; i++) {
        const qn_attribute *attribute = &attributes->list.items[i];
        if (traits[i] != QN_INACTIVE) {
            qn_text_add(text, i > 0 ? "," : "");
            qn_text_add(text, attribute->name);
            qn_text_add(text, "=");
            qn_text_add(text, attribute->values[traits[i]]);
        }
    }
}
