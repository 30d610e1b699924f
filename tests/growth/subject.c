/* The test program of gate_test.c. It is built to count blocks. */
#include <quench/quench.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static volatile size_t sink;

static double draw_length(void) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 1000000), qn_size(), qn_size()));
    return (double)xs.len;
}

#define COSTS(name, bound, ...)                   \
    QN_FORALL_TARGETED(name, .growth = (bound)) { \
        const double n = draw_length();           \
        qn_maximize(floor(__VA_ARGS__));          \
    }

COSTS(power, QN_O_N_LOG_N, pow(n, 1.5))
COSTS(root, QN_O_LOG_N, sqrt(n))
COSTS(two_logs, QN_O_N, pow(log2(n + 1), 2) * n)
COSTS(faint, QN_O_N, n + pow(n, 2) / 10000)
COSTS(late, QN_O_N, n <= 1000 ? n : pow(n, 2))
COSTS(infinite, QN_O_N, n > 100 ? INFINITY : n)
COSTS(start_up, QN_O_N, 100000 + pow(n, 2))
COSTS(capped_exponential, QN_O_N_CUBED, fmin(exp2(n), 1e7))
COSTS(capped, QN_O_1, fmin(n, 1000))
COSTS(stepped, QN_O_N, n <= 1000 ? n : 2 * n)

QN_FORALL_TARGETED(mostly_discarded, .growth = QN_O_N) {
    const double n = draw_length();
    qn_assume(n < 20);
    qn_maximize(n * n);
}

QN_FORALL_TARGETED(second_label, .growth = QN_O_N) {
    const double n = draw_length();
    qn_maximize_as("reads", n);
    qn_maximize_as("writes", n * n);
}

QN_FORALL_TARGETED(second_label_of_a_number, .growth = QN_O_N) {
    QN_DRAW(int, n, qn_int(0, (int)qn_size()));
    qn_maximize_as("reads", n);
    qn_maximize_as("writes", (double)n * n);
}

QN_FORALL_TARGETED(double_loop, .growth = QN_O_N) {
    const size_t n = (size_t)draw_length();
    for (size_t i = 0; i < n * n; i++) {
        sink = i;
    }
    qn_maximize_hot_spots();
}

QN_FORALL_TARGETED(endless, .growth = QN_O_N, .case_timeout_ms = 300) {
    QN_DRAW(char *, text, qn_string_of("<!a ", 0, qn_size()));
    while (strstr(text, "<!") != NULL) {
        sink = 0;
    }
    qn_maximize(strlen(text));
}

QN_FORALL_TARGETED(moves_each_item, .growth = QN_O_N) {
    QN_DRAW(char *, text, qn_string(0, qn_size()));
    qn_meter_start();
    for (size_t len = strlen(text); len > 0; len--) {
        memmove(text, text + 1, len);
    }
    qn_maximize(qn_meter_stop().blocks);
}

__attribute__((noinline)) static void look_back(const char *text, size_t at) {
    while (at > 0 && text[--at] != '[') {
        sink = at;
    }
}

__attribute__((noinline)) static void look_ahead(const char *text) {
    while (*text != '\0' && *text++ != '>') {
        sink = 1;
    }
}

/* FAULTS names the characters that are slow. */
QN_FORALL_TARGETED(parses, .growth = QN_O_N) {
    QN_DRAW(char *, text, qn_string_of("a[]<> ", 0, qn_size()));
    const bool looks_back = strchr(getenv("FAULTS"), ']') != NULL;
    const bool looks_ahead = strchr(getenv("FAULTS"), '<') != NULL;
    qn_meter_start();
    for (size_t i = 0; text[i] != '\0'; i++) {
        if (looks_back && text[i] == ']') {
            look_back(text, i);
        } else if (looks_ahead && text[i] == '<') {
            look_ahead(text + i);
        }
    }
    qn_maximize(qn_meter_stop().blocks);
}

/* Each keyword costs the length of the text. Nothing leads a search to it. */
static void pay_for_keywords(const char *text) {
    const size_t len = strlen(text);
    size_t cost = len;
    for (const char *at = strstr(text, "Zq7#kw"); at != NULL; at = strstr(at + 1, "Zq7#kw")) {
        cost += len;
    }
    qn_maximize(cost);
}

QN_FORALL_TARGETED(keyword, .growth = QN_O_N) {
    QN_DRAW(char *, text, qn_string(0, qn_size()));
    pay_for_keywords(text);
}

QN_FORALL_TARGETED(keyword_from_a_start, .growth = QN_O_N) {
    static const char *const starts[] = {"a Zq7#kw Zq7#kw Zq7#kw Zq7#kw b"};
    QN_DRAW(char *, text, qn_starting_from(qn_string(0, qn_size()), starts, 1));
    pay_for_keywords(text);
}

QN_FORALL_TARGETED(has_no_keyword) {
    QN_DRAW(char *, text, qn_string(0, 40));
    QN_ASSERT(strstr(text, "Zq7#kw") == NULL);
    qn_maximize(0);
}

QN_FORALL_TARGETED(long_token, .growth = QN_O_N) {
    static const char *const tokens[] = {"a", "a very long token"};
    QN_DRAW(char *, text, qn_tokens(tokens, 2, 0, qn_size()));
    qn_maximize(strlen(text));
}

QN_FORALL_TARGETED(counts_a_letter, .growth = QN_O_N) {
    QN_DRAW(char *, text, qn_string_of("ab", 0, qn_size()));
    size_t count = 0;
    for (const char *at = text; *at != '\0'; at++) {
        count += *at == 'a';
    }
    qn_maximize(getenv("FAULTS") != NULL ? count * count : count);
}

QN_FORALL_TARGETED(after_a_long_set_up, .growth = QN_O_N) {
    const double n = draw_length();
    nanosleep(&(struct timespec){.tv_nsec = 35000000}, NULL);
    qn_maximize(n * n * n);
}

/* Each bracket costs the rest of the text, but only the first 200 do. */
QN_FORALL_TARGETED(window, .growth = QN_O_N) {
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(0, qn_size()));
    size_t cost = bytes.len;
    for (size_t i = 0, seen = 0; i < bytes.len && seen < 200; i++) {
        seen += bytes.items[i] == '[';
        cost += bytes.items[i] == '[' ? bytes.len - i : 0;
    }
    qn_maximize(cost);
}

QN_FORALL_TARGETED(has_three_faults, .growth = QN_O_N) {
    QN_DRAW(char *, text, qn_string_of("abcdefgh]", 0, qn_size()));
    if (strlen(text) > 100 && strstr(text, "aaaaaaaa") != NULL) {
        abort();
    }
    QN_ASSERT(strlen(text) <= 100 || strstr(text, "bbbbbbbb") == NULL);
    qn_meter_start();
    for (size_t i = 0; text[i] != '\0'; i++) {
        if (text[i] == ']') {
            look_back(text, i);
        }
    }
    qn_maximize(qn_meter_stop().blocks);
}

/* Only a whole list of ones is valid, and then each item is looked up from the start. */
QN_FORALL_TARGETED(closed_list, .growth = QN_O_N) {
    QN_DRAW(char *, text, qn_string(0, qn_size()));
    size_t items = 0;
    while (text[0] == '[' && strncmp(text + 1 + 2 * items, "1,", 2) == 0) {
        items++;
    }
    const bool is_valid = items > 0 && strcmp(text + 1 + 2 * items, "1]") == 0;
    qn_maximize(1 + (is_valid ? items * items : items));
}

typedef struct node {
    const struct node *left;
    const struct node *right;
} node;

static const qn_gen *branch(const qn_gen *subtree, void *user) {
    (void)user;
    return QN_STRUCT(node, QN_FIELD(node, left, subtree), QN_FIELD(node, right, subtree));
}

static double count_nodes(const node *tree) {
    return tree != NULL ? 1 + count_nodes(tree->left) + count_nodes(tree->right) : 0;
}

static double count_at_each_node(const node *tree) {
    return tree != NULL ? count_nodes(tree) + count_at_each_node(tree->left) +
                              count_at_each_node(tree->right)
                        : 0;
}

QN_FORALL_TARGETED(recursion, .growth = QN_O_N_LOG_N) {
    QN_DRAW(node *, tree, qn_recursive(NULL, branch, NULL, qn_size()));
    qn_maximize(count_at_each_node(tree));
}

typedef struct queue {
    size_t len;
    size_t moves;
} queue;

static void push(void *state) {
    ((queue *)state)->len++;
}

static void pop(void *state) {
    queue *self = state;
    self->len -= self->len > 0;
    self->moves += self->len + 1;
}

QN_FORALL_TARGETED(machine, .growth = QN_O_N) {
    const queue *state =
        qn_run_machine(&(qn_machine){QN_COMMANDS(QN_COMMAND(push), QN_COMMAND(pop)),
                                     .state_size = sizeof(queue), .max_commands = qn_size() + 1});
    qn_maximize(state->moves);
}
