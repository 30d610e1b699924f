/* What every generator is. Each family has a file, with a struct that begins with a qn_gen and one
 * table of operations. */
#ifndef QN_GEN_GEN_H
#define QN_GEN_GEN_H

#include "case/span.h"

#include <quench/steer.h>

typedef struct qn_gen_ops {
    /* Makes a native value from the slot's choices, and records them. A generator with parts shows
     * its own brackets and names as it goes. */
    void (*draw)(const qn_gen *gen, qn_running *run, qn_slot slot, void *out);
    /* Shows a value that is drawn in one piece. NULL for a generator with parts. */
    void (*print)(const qn_gen *gen, const void *value, qn_printed *printed);
    /* Appends to the record the one span that draws this value, or returns false if none does. */
    bool (*encode)(const qn_gen *gen, qn_running *run, uint32_t key, const void *value);
} qn_gen_ops;

struct qn_gen {
    const qn_gen_ops *ops;
    qn_type type;
    qn_shape shape;      /* of the node that it records; the tag counts even if it records none */
    const qn_type *item; /* the items' type, if it gives a list */
    const char *opaque;  /* what keeps it from encoding, or NULL */
    const char *mistake; /* why it is not valid, or NULL */
    uint32_t subtrees;   /* that one value has, inside a qn_recursive that is being built */
    uint32_t neighbors;  /* user neighbors that apply to its top node */
};

/* For an encoder: notes why the generator cannot give a value, and returns false. */
bool qn_refuse_value(qn_running *run, const char *format, ...) QN_PRINTF_(2, 3);
bool qn_refuse_length(qn_running *run, const qn_shape *list, size_t len);

/* What qn_list gives. */
typedef struct qn_native_list {
    void *items;
    size_t len;
} qn_native_list;

/* Building: build.c. */

/* Memory that lives as long as a generator that is built now. */
void *qn_gen_memory(size_t bytes);
const char *qn_gen_copy_string(const char *string);

/* A generator in a struct of `size` bytes, whose other members the caller sets. The shape goes
 * member by member, for the reason that qn_tree_intern_as gives. */
__attribute__((always_inline)) static inline void *qn_gen_new(size_t size, const qn_gen_ops *ops,
                                                              qn_type type, qn_shape shape) {
    qn_running *run = qn_current;
    qn_gen *gen = run != NULL && !run->body.is_fixture
                      ? qn_arena_take(&run->generators[run->turn], size)
                      : NULL;
    gen = gen != NULL ? gen : qn_gen_memory(size);
    gen->ops = ops;
    gen->type = type;
    gen->shape.min.integer = shape.min.integer;
    gen->shape.key = shape.key;
    gen->shape.max.integer = shape.max.integer;
    gen->shape.tag = shape.tag;
    gen->shape.flags = shape.flags;
    gen->shape.kind = shape.kind;
    gen->item = NULL;
    gen->opaque = NULL;
    gen->mistake = NULL;
    gen->subtrees = 0;
    gen->neighbors = 0;
    return gen;
}

/* The same, for one that gives the values of `inner` and records no node of its own. */
void *qn_gen_wrap(size_t size, const qn_gen_ops *ops, const qn_gen *inner);

/* A generator that is an error to draw from. */
const qn_gen *qn_gen_invalid(const char *format, ...) QN_PRINTF_(1, 2);
const qn_gen *qn_gen_refuse_slowly(const qn_gen *part, const char *function);
const qn_gen *qn_gen_of_wrong_lengths(size_t min_len, size_t max_len, const char *function);

/* NULL if `part` can be used now; otherwise an invalid generator that says why not. */
static inline const qn_gen *qn_gen_refuse(const qn_gen *part, const char *function) {
    const qn_running *run = qn_current;
    return run != NULL && qn_arena_surely_owns(&run->generators[run->turn], part) &&
                   part->mistake == NULL
               ? NULL
               : qn_gen_refuse_slowly(part, function);
}

/* The same for the bounds of a length. */
static inline const qn_gen *qn_gen_refuse_lengths(size_t min_len, size_t max_len,
                                                  const char *function) {
    return min_len <= max_len && max_len <= QN_MAX_LENGTH
               ? NULL
               : qn_gen_of_wrong_lengths(min_len, max_len, function);
}

/* Gives `whole` the tag of a part, and its inability to encode. */
static inline void qn_gen_add_part(qn_gen *whole, const qn_gen *part) {
    whole->shape.tag = qn_tag_mix(whole->shape.tag, part->shape.tag);
    whole->opaque = whole->opaque != NULL ? whole->opaque : part->opaque;
}

/* The tags of the families, before the names and the parts are mixed in. */
enum {
    QN_TAG_INTEGER = 1,
    QN_TAG_REAL,
    QN_TAG_LIST,
    QN_TAG_TEXT,
    QN_TAG_STRUCT,
    QN_TAG_ONE_OF,
    QN_TAG_RECURSIVE,
    QN_TAG_BUILDER,
    QN_TAG_OPEN_LIST,
    QN_TAG_STEERED,
    QN_TAG_OPTIONAL,
    QN_TAG_CONSTANT,
    QN_TAG_UTF8,
    QN_TAG_DESCRIBED,
    QN_TAG_FUNCTION,
    QN_TAG_MACHINE,
    QN_TAG_REFERENCE,
    QN_TAG_LANGUAGE
};

static inline qn_shape qn_span_shape(qn_node_kind kind, uint32_t tag, size_t min, size_t max) {
    return (qn_shape){
        .kind = kind, .tag = tag, .min.integer = (int64_t)min, .max.integer = (int64_t)max};
}

/* Types: type.c. */

#define QN_POINTER_TYPE(name) ((qn_type){name, sizeof(void *), alignof(void *), QN_TYPE_POINTER})

bool qn_is_either_sign(const qn_type *declared, const qn_type *given);

static inline bool qn_type_fits(const qn_type *declared, const qn_type *given) {
    return declared->size == given->size &&
           (declared->kind == given->kind || qn_is_either_sign(declared, given));
}

/* Such as "int (a signed integer of 4 bytes)". It lives as a generator does. */
const char *qn_type_text(const qn_type *type);

/* Integers of 1, 2, 4 or 8 bytes, at any alignment. */
void qn_store_integer(void *out, size_t size, int64_t value);
int64_t qn_load_integer(const void *value, const qn_type *type);

/* Using: draw.c. */

void qn_gen_draw_and_print(const qn_gen *gen, qn_running *run, qn_slot slot, void *out);

static inline void qn_gen_draw(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    if (run->printed != NULL && gen->ops->print != NULL) {
        qn_gen_draw_and_print(gen, run, slot, out);
    } else {
        gen->ops->draw(gen, run, slot, out);
    }
}

static inline bool qn_gen_encode(const qn_gen *gen, qn_running *run, uint32_t key,
                                 const void *value) {
    return gen->ops->encode(gen, run, key, value);
}

/* The slot of the next draw with this name, in the body or builder that is running. It shows the
 * name. */
qn_slot qn_find_named(qn_running *run, const char *name);

/* Calls user code that may draw, in a group of its own. */
void qn_call_in_group(qn_running *run, qn_slot slot, const qn_shape *shape,
                      void (*fn)(void *out, void *user), void *out, void *user);

/* Calls a user's neighbor, in a search: steer.c. The caller drops from the record what it draws. */
void qn_call_neighbor(qn_running *run, qn_neighbor_fn *neighbor, void *value, void *user);

/* Appends one node of an encoding, and returns its index for qn_tree_close. */
uint32_t qn_encode_node(qn_running *run, const qn_shape *shape, uint32_t key, qn_value value);

/* A place in the record to go back to, for what is drawn or encoded and then dropped. */
typedef struct qn_checkpoint {
    size_t nodes;
    size_t packed_bytes;
    uint32_t packed_items;
    uint32_t branches_left; /* in the tree that is being drawn */
} qn_checkpoint;

qn_checkpoint qn_checkpoint_of(const qn_running *run);
void qn_rewind_record(qn_running *run, qn_checkpoint to);

/* By way of encoding: encoding.c. Those that return false do so for a value outside the domain. */

/* Draws the span that was encoded in the record since `before`, in its place. */
void qn_gen_draw_encoded(const qn_gen *gen, qn_running *run, qn_slot slot, qn_checkpoint before,
                         void *out);
/* As qn_gen_refuse, and also if the generator cannot encode. */
const qn_gen *qn_gen_refuse_opaque(const qn_gen *gen, const char *function);
/* Draws the choices that make `value`. */
bool qn_gen_draw_value(const qn_gen *gen, qn_running *run, qn_slot slot, const void *value,
                       void *out);
void qn_gen_draw_unseen(const qn_gen *gen, qn_running *run, qn_slot slot, void *out);
/* These two record nothing. */
bool qn_gen_show_value(const qn_gen *gen, qn_running *run, const void *value);
bool qn_gen_hash_value(const qn_gen *gen, qn_running *run, const void *value, uint64_t *hash);

/* Between the families. */

/* Returns false, having shown nothing, if the type is no number or boolean. */
bool qn_print_number(const qn_type *type, const void *value, qn_printed *printed);
void qn_print_byte_list(const qn_gen *gen, const void *value, qn_printed *printed);
void qn_print_text(const qn_gen *gen, const void *value, qn_printed *printed);
/* Encodes a list of `gen`'s shape. */
bool qn_encode_items(const qn_gen *gen, const qn_gen *item, qn_running *run, uint32_t key,
                     qn_native_list list);

void qn_draw_integer(const qn_gen *gen, qn_running *run, qn_slot slot, void *out);
void qn_draw_real(const qn_gen *gen, qn_running *run, qn_slot slot, void *out);

/* Whether a generator gives its one choice as it is, so that lists of it can be packed. */
static inline bool qn_is_plain_scalar(const qn_gen *gen) {
    return gen->ops->draw == qn_draw_integer || gen->ops->draw == qn_draw_real;
}

/* Writes the values of such a list as the items' own type, and prints them: list.c. */
void qn_store_items(const qn_gen *item, qn_column values, void *out, qn_printed *printed);

/* How texts are made from bytes: text.c. */

/* The longest start of `bytes` that is one of a text's items, as its length and its choice. 0 if
 * there is none. */
typedef size_t qn_item_reader(const qn_gen *gen, const char *bytes, int64_t *choice);
/* Draws a text from a saved string, as far as the generator can make it. */
void qn_draw_saved_text(const qn_gen *gen, qn_running *run, qn_slot slot, qn_column bytes,
                        const qn_shape *item, qn_item_reader *read, void *out);

/* A struct with these fields, whose tag, if `tag` is not NULL, has the variant's value. */
const qn_gen *qn_struct_of(const char *function, qn_type type, const qn_field *tag,
                           const qn_variant *variant);

/* The `encode` of a generator that has none: it ends the case. */
_Noreturn bool qn_refuse_to_encode(const qn_gen *gen, qn_running *run, uint32_t key,
                                   const void *value);

/* Opens a list, each of whose items has `subtrees` of the recursion in progress. */
uint32_t qn_list_open_in_recursion(qn_running *run, qn_span *span, qn_slot slot,
                                   const qn_shape *shape, uint32_t subtrees);

#endif
