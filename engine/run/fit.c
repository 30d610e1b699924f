#include "run/fit.h"

#include "choice/column.h"
#include "choice/edit.h"
#include "search/findings.h"

/* The last child of a span, or 0. `*count` gets how many it has, of which no more than `most`
 * count. */
static uint32_t last_child(const qn_tree *tree, uint32_t span, uint32_t most, uint32_t *count) {
    uint32_t last = 0;
    *count = 0;
    for (uint32_t child = span + 1; child < qn_span_end(tree, span) && *count < most;
         child = qn_span_end(tree, child)) {
        last = child;
        ++*count;
    }
    return last;
}

/* A failure ended its case. Once it is fixed, the case may go on to draw more. */
static bool goes_on_from(const qn_tree *saved, const qn_tree *record) {
    qn_tree cut = {0};
    qn_tree_copy(&cut, record);
    uint32_t theirs = 0;
    uint32_t ours = 0;
    do {
        uint32_t count = 0;
        const uint32_t span = ours;
        theirs = last_child(saved, theirs, UINT32_MAX, &count);
        ours = last_child(&cut, span, count, &count);
        const uint32_t end = ours != 0 ? qn_span_end(&cut, ours) : span + 1;
        if (qn_shape_at(&cut, span)->kind == QN_NODE_GROUP && end < qn_span_end(&cut, span)) {
            qn_tree_splice(&cut, span, end, qn_span_end(&cut, span) - end, NULL, 0);
        }
    } while (theirs != 0 && ours != 0);
    const bool does = qn_is_same_case(&cut, saved);
    qn_tree_release(&cut);
    return does;
}

/* Notes, and what a machine's commands returned, change with the code under test. */
static bool has_saved_values(const qn_saved_case *saved, const qn_printed *printed) {
    qn_printed drawn = {0};
    for (size_t at = 0; at < printed->stream.len;) {
        const size_t from = at;
        if (!qn_is_aside(qn_printed_read(printed, &at).kind)) {
            qn_text_add_bytes(&drawn.stream, printed->stream.items + from, at - from);
        }
    }
    qn_text values = {0};
    qn_text line = {0};
    qn_text_add_saved_values(&values, &drawn);
    const char *rest = qn_text_string(&saved->values);
    for (size_t at = 0; at < values.len && rest != NULL;
         at += strcspn(values.items + at, "\n") + 1) {
        qn_text_truncate(&line, 0);
        qn_text_add_bytes(&line, values.items + at, strcspn(values.items + at, "\n") + 1);
        const char *result = strstr(line.items, ") -> ");
        const bool is_call = result != NULL || strstr(line.items, ")\n") != NULL;
        qn_text_truncate(&line,
                         result != NULL ? (size_t)(result - line.items) + 1 : line.len - is_call);
        rest = strstr(rest, line.items);
    }
    QN_RELEASE(&drawn.stream);
    QN_RELEASE(&values);
    QN_RELEASE(&line);
    return rest != NULL;
}

bool qn_check_fit(qn_text *remarks, const qn_saved_case *saved, const qn_tree *record,
                  const qn_printed *printed) {
    const bool is_failure = saved->kind == QN_SAVED_FAILURE;
    const char *warning = is_failure ? QN_WARNING : "";
    const bool is_same = qn_is_same_case(record, &saved->tree);
    if (!is_same && !(is_failure && goes_on_from(&saved->tree, record))) {
        qn_text_add_line(remarks,
                         "%sthe draws have changed since %s was saved; it ran as far as it fits",
                         warning, saved->path.items);
        return false;
    }
    if (is_same && printed != NULL && saved->values.len > 0 && !has_saved_values(saved, printed)) {
        qn_text_add_line(remarks, "%sthe same choices gave other values when %s was saved", warning,
                         saved->path.items);
        return false;
    }
    return true;
}
