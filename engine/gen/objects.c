/* What quench/cxx.h needs to know of generators. */
#include "gen/gen.h"

#include <quench/case.h>

void qn_gen_adopt_(void (*destroy)(void *object), void *object) {
    if (qn_current != NULL && !qn_current->body.is_fixture) {
        qn_defer(destroy, object);
    } else {
        memcpy(qn_gen_memory(sizeof object), &object, sizeof object); /* so that it is no leak */
    }
}

const qn_gen *qn_gen_expect_(const qn_gen *gen, qn_type type, const qn_type *item,
                             const char *function) {
    const qn_gen *refusal = qn_gen_refuse(gen, function);
    if (refusal != NULL) {
        return refusal;
    }
    const bool has_items = item != NULL && gen->item != NULL;
    const qn_type *taken = has_items ? item : &type;
    const qn_type *given = has_items ? gen->item : &gen->type;
    return qn_type_fits(taken, given)
               ? gen
               : qn_gen_invalid("%s: the function takes %s%s, but the generator gives %s", function,
                                has_items ? "items of " : "", qn_type_text(taken),
                                qn_type_text(given));
}

bool qn_gives_list_(const qn_gen *gen) {
    return qn_gen_refuse(gen, "QN_DRAW") == NULL && gen->item != NULL;
}
