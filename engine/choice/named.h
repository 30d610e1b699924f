/* Choices that have names: a machine's commands, a union's variants, and an enum's values.
 *
 * Such a node's tag stands for a list of names, and its value is a place in that list. A saved case
 * has the name, and is read back as a place in a list of its own. So when a proposal has another
 * list than the generator, the name decides, and saved cases outlive changes to the list.
 *
 * One table of lists serves the program and all that it forks, and takes no lock. */
#ifndef QN_CHOICE_NAMED_H
#define QN_CHOICE_NAMED_H

#include "choice/tree.h"

#include <stdatomic.h>

enum {
    QN_NAME_LIST_SLOTS = 1 << 16,
    QN_NAME_LIST_WORDS = 1 << 20,
    QN_NO_PLACE = -1
};

typedef struct qn_name_lists {
    _Atomic uint64_t slots[QN_NAME_LIST_SLOTS]; /* a tag, and where its list is among the words */
    _Atomic uint64_t used_words;
    uint32_t words[QN_NAME_LIST_WORDS];
} qn_name_lists;

/* Gives a shape the tag of some names, which are `stride` bytes apart, and `flag`, which is one of
 * QN_SHAPE_NAMED. The flag is left out if two names are alike, or if the table has no room. A name
 * may be NULL where it is not known. */
void qn_name_choices(qn_shape *shape, uint32_t flag, const char *const *names, size_t stride,
                     size_t count);

/* NULL if the value has none. */
const char *qn_name_of_choice(const qn_shape *shape, int64_t value);

/* The value of `shape` that has this name, or QN_NO_PLACE. */
int64_t qn_choice_named(const qn_shape *shape, const char *name);

/* What a value of `from` is as one of `to`: the same, unless their names say otherwise. QN_NO_PLACE
 * if its name is gone. */
static inline int64_t qn_choice_in(const qn_shape *to, const qn_shape *from, int64_t value) {
    const char *name = (from->flags & to->flags & QN_SHAPE_NAMED) != 0 && from->tag != to->tag
                           ? qn_name_of_choice(from, value)
                           : NULL;
    return name != NULL ? qn_choice_named(to, name) : value;
}

/* Those of QN_SHAPE_NAMED that any shape of a tree has. */
uint32_t qn_kinds_of_names(const qn_tree *tree);

#endif
