/* A gate on a parser that is fed its input in chunks. The gate is meant to fail.
 *
 * The property draws the size of the chunks beside the text, so a family has both. */
#include <quench/quench.h>

#include <string.h>

typedef struct parser {
    size_t start; /* of the token that has not ended yet */
    size_t tokens;
    size_t steps;
} parser;

/* A string that has not ended is scanned from its start again when more of it comes. */
static void feed(parser *self, const char *text, size_t len) {
    while (self->start < len) {
        size_t end = self->start + 1;
        if (text[self->start] == '"') {
            for (; end < len && text[end] != '"'; end++) {
                self->steps++;
            }
            if (end++ == len) {
                return;
            }
        }
        self->start = end;
        self->tokens++;
        self->steps++;
    }
}

QN_FORALL_TARGETED(chunks_cost_no_more, .growth = QN_O_N_LOG_N) {
    QN_DRAW(uint64_t, chunk, qn_u64(1, 4096));
    QN_DRAW(char *, text, qn_string(0, qn_size()));
    const size_t len = strlen(text);
    parser state = {0};
    for (size_t fed = 0; fed < len; fed += chunk) {
        feed(&state, text, fed + chunk < len ? fed + chunk : len);
    }
    qn_maximize(state.steps);
}
