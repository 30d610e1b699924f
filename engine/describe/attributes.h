/* A description's type, as a flat list of attributes with a few values each. A description is then
 * a list of traits: for each attribute the place of its value, or QN_INACTIVE if its variant is not
 * the one taken. */
#ifndef QN_DESCRIBE_ATTRIBUTES_H
#define QN_DESCRIBE_ATTRIBUTES_H

#include "base/arena.h"
#include "base/text.h"

#include <quench/gen.h>

enum {
    QN_INACTIVE = -1,
    QN_MOST_VALUES = 1000
};

typedef int16_t qn_trait;

typedef struct qn_attribute {
    const char *path;    /* such as address.V6.has_zone */
    const char *name;    /* its shortest ending that no other has */
    const char **values; /* ends with NULL */
    int64_t *codes;      /* that stand for them in the struct */
    int count;
    bool is_bool;
    int first_atom; /* each value of each attribute has a number, from 0 */
    size_t offset;
    size_t size;
    /* It exists only if that attribute, which comes before it, has that value. */
    int parent; /* or QN_INACTIVE */
    int parent_value;
} qn_attribute;

/* All zeros is empty. */
typedef struct qn_attributes {
    QN_VEC(qn_attribute) list;
    int atoms;
    size_t size; /* of the struct */
    qn_arena arena;
} qn_attributes;

bool qn_attributes_read(qn_attributes *attributes, const qn_gen *gen, qn_text *error);
void qn_attributes_release(qn_attributes *attributes);

/* Whether `ending` is the last few parts of a path, or all of it. */
bool qn_path_ends_with(const char *path, const char *ending);

/* `traits` needs only the attributes before this one. */
static inline bool qn_is_active(const qn_attribute *attribute, const qn_trait *traits) {
    return attribute->parent == QN_INACTIVE || traits[attribute->parent] == attribute->parent_value;
}

/* Returns the attribute whose value is none of its own, or NULL. */
const qn_attribute *qn_traits_load(const qn_attributes *attributes, const void *description,
                                   qn_trait *traits);
/* `description` starts as zeros. */
void qn_traits_store(const qn_attributes *attributes, const qn_trait *traits, void *description);
/* Adds "sign=zero,is_bound=false". */
void qn_text_add_traits(qn_text *text, const qn_attributes *attributes, const qn_trait *traits);

#endif
