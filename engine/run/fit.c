#include "run/fit.h"

#include "choice/column.h"
#include "choice/edit.h"
#include "choice/strings.h"
#include "search/findings.h"

/* The first child of a group that has this key and is not taken yet; or 0. */
static uint32_t take_child(const qn_tree *tree, uint32_t group, uint32_t key, uint32_t *first_free,
                           bool *is_taken) {
    while (*first_free < qn_span_end(tree, group) && is_taken[*first_free]) {
        *first_free = qn_span_end(tree, *first_free);
    }
    for (uint32_t child = *first_free; child < qn_span_end(tree, group);
         child = qn_span_end(tree, child)) {
        if (!is_taken[child] && qn_shape_at(tree, child)->key == key) {
            is_taken[child] = true;
            return child;
        }
    }
    return 0;
}

typedef struct selection {
    const qn_tree *whole;
    const qn_tree *part;
    qn_nodes nodes;
    bool *is_taken; /* for each node of the whole */
} selection;

/* Copies a span of the whole, with only the draws that the part's span has, in its order. */
static void select_draws(selection *self, uint32_t node, uint32_t model) {
    const qn_node_kind kind = qn_shape_at(self->whole, node)->kind;
    if (kind != qn_shape_at(self->part, model)->kind || self->whole->nodes.items[node].size == 1 ||
        qn_string_at(self->whole, node, &(qn_column){0}) ||
        qn_is_packed(qn_shape_at(self->whole, node + 1))) {
        qn_copy_span(&self->nodes, self->whole, node);
        return;
    }
    const size_t top = self->nodes.len;
    *QN_PUSH(&self->nodes) = self->whole->nodes.items[node];
    uint32_t first_free = node + 1;
    for (uint32_t each = model + 1; each < qn_span_end(self->part, model);
         each = qn_span_end(self->part, each)) {
        const uint32_t child = take_child(self->whole, node, qn_shape_at(self->part, each)->key,
                                          &first_free, self->is_taken);
        if (child != 0) {
            select_draws(self, child, each);
        }
    }
    self->nodes.items[top].size = (uint32_t)(self->nodes.len - top);
}

bool qn_has_draws_of(const qn_tree *whole, const qn_tree *part) {
    if (qn_is_same_case(whole, part) || qn_tree_len(whole) == 0 || qn_tree_len(part) == 0) {
        return qn_is_same_case(whole, part);
    }
    selection self = {whole, part,
                      .is_taken = qn_allocated(calloc(whole->nodes.len, sizeof(bool)))};
    select_draws(&self, 0, 0);
    qn_tree selected = *whole;
    selected.nodes = self.nodes;
    const bool has = qn_is_same_case(&selected, part);
    QN_RELEASE(&self.nodes);
    free(self.is_taken);
    return has;
}

/* Without what depends on how values are laid out: white space, quotes, and the base of escapes. */
static void add_essence(qn_text *text, const char *values) {
    for (const char *at = values; *at != '\0'; at++) {
        if (at[0] == '\\' && strspn(at + 1, "01234567") >= 3) {
            qn_text_format(text, "\\x%02x", (at[1] - '0') * 64 + (at[2] - '0') * 8 + at[3] - '0');
            at += 3;
        } else if (at[0] == '\\' && at[1] != '\0') {
            qn_text_add_bytes(text, at++, 2);
        } else if (strchr(" \n\"", *at) == NULL) {
            qn_text_add_bytes(text, at, 1);
        }
    }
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
    qn_text old = {0};
    qn_text essence = {0};
    add_essence(&old, qn_text_string(&saved->values));
    const char *rest = qn_text_string(&old);
    for (size_t at = 0; at < values.len && rest != NULL;
         at += strcspn(values.items + at, "\n") + 1) {
        qn_text_truncate(&line, 0);
        qn_text_add_bytes(&line, values.items + at, strcspn(values.items + at, "\n") + 1);
        const char *result = strstr(line.items, ") -> ");
        const bool is_call = result != NULL || strstr(line.items, ")\n") != NULL;
        qn_text_truncate(&line,
                         result != NULL ? (size_t)(result - line.items) + 1 : line.len - is_call);
        qn_text_truncate(&essence, 0);
        add_essence(&essence, line.items);
        rest = strstr(rest, qn_text_string(&essence));
    }
    QN_RELEASE(&drawn.stream);
    QN_RELEASE(&values);
    QN_RELEASE(&line);
    QN_RELEASE(&essence);
    const bool has_all = rest != NULL;
    QN_RELEASE(&old);
    return has_all;
}

static const char *misfit_of(const qn_saved_case *saved, const qn_tree *record,
                             const qn_printed *printed) {
    if (!qn_has_draws_of(record, &saved->tree)) {
        return "the draws have changed";
    }
    return printed != NULL && saved->values.len > 0 && qn_is_same_case(record, &saved->tree) &&
                   !has_saved_values(saved, printed)
               ? "the same choices gave other values"
               : NULL;
}

void qn_remark_on_fit(qn_text *remarks, const qn_saved_case *saved, const qn_tree *record) {
    if (misfit_of(saved, record, NULL) != NULL) {
        qn_text_add_line(remarks,
                         "the draws have changed since %s was saved; it ran as far as it fits",
                         saved->path.items);
    }
}

bool qn_check_fixed(const qn_saved_case *saved, const qn_verdict *verdict, const qn_tree *record,
                    const qn_printed *printed, qn_text *remarks) {
    const char *misfit = misfit_of(saved, record, printed);
    const char *path = saved->path.items;
    if (qn_is_discard(verdict->kind)) {
        qn_text_add_line(remarks,
                         QN_UNCHECKED
                         "%s is now discarded, so it is not known to be fixed: %s. Edit its "
                         "`choices`, or delete the file",
                         path, verdict->message);
    } else if (misfit != NULL) {
        qn_text_add_line(remarks,
                         QN_UNCHECKED
                         "%s since %s was saved, so it is not known to be fixed. Edit its "
                         "`choices` to fit and remove its `values`, or delete the file",
                         misfit, path);
    }
    return misfit == NULL && !qn_is_discard(verdict->kind);
}
