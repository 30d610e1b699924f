/* Whatever a saved case's choices hold, they are refused, or else read and written back the same.
 */
#include "store/saved_case.h"

#include <quench/quench.h>

static const char *const pieces[] = {
    "x: ", "x#2: ", "key 9: ", "branch 1: ", "{",
    "}",   "[",     "]",       ", ",         "1",
    "-",   ".5",    "null",    ".nan",       "18446744073709551615",
    "&a ", "*a ",   "'",       "\xff",       "{x: [1]}"};

static void release_case(void *saved) {
    qn_saved_case_release(saved);
}

static void release_text(void *text) {
    QN_RELEASE((qn_text *)text);
}

static void *owned(size_t bytes, void (*release)(void *owner)) {
    void *memory = qn_alloc(bytes);
    qn_defer(release, memory);
    return memory;
}

QN_FORALL_TARGETED(any_saved_case_is_read_or_refused, .steps = 3000, .max_shrinks = 500) {
    QN_DRAW(char *, choices, qn_tokens(pieces, QN_COUNT(pieces), 0, 30));
    qn_text *text = owned(sizeof *text, release_text);
    qn_text *error = owned(sizeof *error, release_text);
    qn_saved_case *first = owned(sizeof *first, release_case);
    qn_saved_case *second = owned(sizeof *second, release_case);
    qn_text_format(text, "{format: 1, property: p, kind: failure, size: 1, choices: {x: [%s]}}",
                   choices);
    const bool is_read = qn_saved_case_parse(first, text->items, "case", error);
    qn_maximize(is_read ? first->tree.nodes.len : 0);
    QN_ASSERT(is_read ? error->len == 0 : strncmp(error->items, "case:", strlen("case:")) == 0);
    if (is_read) {
        qn_text_truncate(text, 0);
        qn_text_add_saved_case(text, first);
        QN_ASSERT(qn_saved_case_parse(second, text->items, "case", error));
        QN_ASSERT_EQ(second->tree.nodes.len, first->tree.nodes.len);
    }
}
