#include "growth/names.h"

#include "feedback/places.h"

#include <math.h>

void qn_cause_name_release(qn_cause_name *name) {
    QN_RELEASE(&name->place);
    QN_RELEASE(&name->source);
    qn_texts_release(&name->callers);
    qn_texts_release(&name->partners);
    qn_index_release(&name->rows);
}

bool qn_has_function(const qn_texts *places, const qn_text *place) {
    bool has = false;
    for (size_t i = 0; i < places->len; i++) {
        has |= qn_in_same_function(qn_text_string(&places->items[i]), qn_text_string(place));
    }
    return has;
}

void qn_trace_callers(qn_curves *curves, qn_input input, qn_cause_name *name) {
    qn_printed printed = {0};
    curves->cutoff_ms = INFINITY;
    qn_run_again(curves, &input, &printed);
    qn_texts_release(&name->callers);
    for (size_t at = 0; at < printed.stream.len;) {
        const qn_token token = qn_printed_read(&printed, &at);
        if (token.kind == QN_TOKEN_CALLER) {
            qn_texts_add(&name->callers, token.text);
        }
    }
    name->caller = curves->outcome->traced_caller;
    QN_RELEASE(&printed.stream);
}
