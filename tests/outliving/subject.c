/* Properties that change as they do in a project's life. GROWN adds to the front of their lists,
 * FIXED fixes their bugs, and REMOVED takes away what those need. */
#include <quench/quench.h>

#include <stdlib.h>
#include <string.h>

static bool is(const char *variable) {
    return getenv(variable) != NULL;
}

typedef struct stack {
    int height;
    int pops;
    int work;
} stack;

static void peek(void *state) {
    (void)state;
}

static void push(void *state) {
    QN_DRAW(int, count, qn_int(1, 3));
    ((stack *)state)->height += count;
}

static void pop(void *state) {
    stack *self = state;
    self->pops += self->height > 0;
    self->work += self->height;
}

static const stack *run_stack(size_t most) {
    const qn_command old[] = {QN_COMMAND(push), {.name = "pop, {or} #100%", .run = pop}};
    const qn_command grown[] = {QN_COMMAND(peek), {old[1].name, pop, .weight = 5}, old[0]};
    const qn_command removed[] = {old[0], QN_COMMAND(peek)};
    return qn_run_machine(&(qn_machine){.commands = is("GROWN")     ? grown
                                                    : is("REMOVED") ? removed
                                                                    : old,
                                        .command_count = is("GROWN") ? 3 : 2,
                                        .state_size = sizeof(stack),
                                        .max_commands = most});
}

QN_FORALL(machine) {
    const stack *end = run_stack(0);
    QN_ASSERT(end->pops < 2 || is("FIXED"));
}

QN_FORALL_TARGETED(slow_machine, .growth = QN_O_N) {
    qn_maximize(1 + run_stack(qn_size() + 1)->work);
}

QN_FORALL(enums) {
    const char *names[] = {"BLUE", "RED", is("REMOVED") ? "PINK" : "GREEN"};
    const char **first = is("GROWN") ? names : names + 1;
    const qn_gen *color = qn_enum(first, is("GROWN") ? 3 : 2);
    QN_DRAW(int, one, color);
    QN_DRAW_LIST(int, more, qn_list(color, 2, 2));
    QN_ASSERT(first + one != names + 2 || first + more.items[1] != names + 2 || is("FIXED"));
}

typedef struct shape {
    enum {
        DOT,
        LINE,
        RING,
        STAR
    } kind;
    int size;
} shape;

QN_FORALL(variants) {
    const qn_field size = QN_FIELD(shape, size, qn_int(0, 9));
    const qn_variant last = is("REMOVED") ? QN_VARIANT(STAR, size) : QN_VARIANT(RING, size);
    QN_DRAW(shape, drawn,
            is("GROWN") ? QN_UNION(shape, kind, QN_EMPTY_VARIANT(DOT), QN_VARIANT(LINE, size), last)
                        : QN_UNION(shape, kind, QN_VARIANT(LINE, size), last));
    QN_ASSERT(drawn.kind != RING || drawn.size < 5 || is("FIXED"));
}

QN_FORALL(long_replacement) {
    QN_DRAW(char *, text,
            qn_with_rule(qn_grammar("tag = \"<\" name \">\"\nname = <any>", NULL, 0, 400), "name",
                         qn_string_of("ab", 300, 300)));
    QN_ASSERT(strlen(text) < 300 || is("FIXED"));
}

QN_FORALL(ambiguous_text, .max_shrinks = 20) {
    QN_DRAW(char *, text, qn_grammar("e = e \"+\" e / \"1\"", NULL, 1001, 1001));
    QN_ASSERT(strlen(text) < 1001 || is("FIXED"));
}
