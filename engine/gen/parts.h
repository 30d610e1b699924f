/* Looking inside the generators that a description is made of. */
#ifndef QN_GEN_PARTS_H
#define QN_GEN_PARTS_H

#include "gen/gen.h"

typedef struct qn_member {
    const char *name;
    uint32_t key;
    size_t offset;
    const qn_gen *gen;
} qn_member;

/* A struct, or a variant of a union. */
typedef struct qn_record_gen {
    qn_gen gen;
    const char *variant; /* empty for a plain struct, whose tag has no bytes */
    const char *tag_name;
    size_t tag_offset;
    size_t tag_size;
    char tag[sizeof(int64_t)];
    size_t count;
    qn_member members[];
} qn_record_gen;

/* Each is NULL for a generator of another kind. */
const qn_record_gen *qn_as_record(const qn_gen *gen);
/* Of an enum or a bool. There are as many as its shape allows. */
const char *const *qn_value_names(const qn_gen *gen);
const qn_weight *qn_branches_of(const qn_gen *gen);

/* table.c */

/* Whether it gives a struct whose fields are all plain numbers. */
bool qn_is_table_row(const qn_gen *gen);
/* Draws the items of an open list of those. */
void qn_draw_table(const qn_record_gen *row, qn_running *run, qn_span *span, qn_native_list list);

#endif
