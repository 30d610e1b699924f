#include "challenges.h"

#include <stdlib.h>

QN_LIST_TYPE(int_list, int);
QN_LIST_TYPE(short_list, int16_t);

static const qn_gen *any_int(void) {
    return qn_int(INT_MIN, INT_MAX);
}

static attempt result(bool fails, bool is_minimum) {
    return !fails ? HOLDS : is_minimum ? FAILS_AT_THE_MINIMUM : FAILS;
}

#define IS(list, ...)                               \
    ((list).len == COUNT(((int[]){__VA_ARGS__})) && \
     memcmp((list).items, (int[]){__VA_ARGS__}, (list).len * sizeof(int)) == 0)

static attempt reverse(void) {
    QN_DRAW(int_list, xs, qn_list(any_int(), 0, 100));
    bool differs = false;
    for (size_t i = 0; i < xs.len; i++) {
        differs |= xs.items[i] != xs.items[xs.len - 1 - i];
    }
    return result(differs, IS(xs, 0, 1));
}

static int16_t wrapping_sum(const short_list *list) {
    uint16_t sum = 0;
    for (size_t i = 0; i < list->len; i++) {
        sum = (uint16_t)(sum + (uint16_t)list->items[i]);
    }
    return (int16_t)sum;
}

static bool has_small_sum(const void *list, void *user) {
    (void)user;
    return wrapping_sum(list) < 256;
}

static attempt bound5(void) {
    const qn_gen *part =
        qn_filter(qn_list(qn_i16(INT16_MIN, INT16_MAX), 0, 10), has_small_sum, NULL);
    QN_DRAW_LIST(short_list, parts, qn_list(part, 5, 5));
    int16_t sums[5];
    size_t len = 0;
    int found = 0;
    for (size_t i = 0; i < 5; i++) {
        sums[i] = wrapping_sum(&parts.items[i]);
        len += parts.items[i].len;
        found |= sums[i] == -1 ? 1 : sums[i] == INT16_MIN ? 2 : 0;
    }
    return result(wrapping_sum(&(short_list){sums, 5}) >= 1280, len == 2 && found == 3);
}

/* Adds to `seen`, until that has `most`. */
static void add_distinct(int_list xs, int_list *seen, size_t most) {
    for (size_t i = 0; i < xs.len && seen->len < most; i++) {
        size_t at = 0;
        while (at < seen->len && seen->items[at] != xs.items[i]) {
            at++;
        }
        seen->items[at] = xs.items[i];
        seen->len += at == seen->len;
    }
}

static attempt large_union(void) {
    QN_DRAW_LIST(int_list, rows, qn_list(qn_list(any_int(), 0, 100), 0, 100));
    int_list seen = {(int[5]){0}, 0};
    for (size_t i = 0; i < rows.len; i++) {
        add_distinct(rows.items[i], &seen, 5);
    }
    return result(seen.len == 5, rows.len == 1 && IS(rows.items[0], 0, 1, -1, 2, -2));
}

typedef enum operation {
    LITERAL,
    ADD,
    DIVIDE
} operation;

typedef struct expression {
    operation kind;
    int value;
    struct expression *left;
    struct expression *right;
} expression;

static const qn_gen *operations(const qn_gen *subtree, void *user) {
    (void)user;
    return QN_UNION(
        expression, kind,
        QN_VARIANT(ADD, QN_FIELD(expression, left, subtree), QN_FIELD(expression, right, subtree)),
        QN_VARIANT(DIVIDE, QN_FIELD(expression, left, subtree),
                   QN_FIELD(expression, right, subtree)));
}

static bool is_zero(const expression *tree) {
    return tree->kind == LITERAL && tree->value == 0;
}

static bool has_zero_divisor(const expression *tree) {
    return tree->kind != LITERAL && ((tree->kind == DIVIDE && is_zero(tree->right)) ||
                                     has_zero_divisor(tree->left) || has_zero_divisor(tree->right));
}

static int64_t evaluate(const expression *tree, bool *divides_by_zero) {
    if (tree->kind == LITERAL) {
        return tree->value;
    }
    const int64_t left = evaluate(tree->left, divides_by_zero);
    const int64_t right = evaluate(tree->right, divides_by_zero);
    *divides_by_zero |= tree->kind == DIVIDE && right == 0;
    return tree->kind == ADD ? left + right : right != 0 ? left / right : 0;
}

static attempt calculator(void) {
    const qn_gen *literal = QN_STRUCT(expression, QN_FIELD(expression, value, any_int()));
    QN_DRAW(expression *, tree, qn_recursive(literal, operations, NULL, 50));
    qn_assume(!has_zero_divisor(tree));
    bool fails = false;
    evaluate(tree, &fails);
    return result(fails, tree->kind == DIVIDE && is_zero(tree->left) && tree->right->kind == ADD &&
                             is_zero(tree->right->left) && is_zero(tree->right->right));
}

static attempt length_list(void) {
    QN_DRAW(int, len, qn_int(1, 100));
    QN_DRAW(int_list, xs, qn_list(qn_int(0, 1000), (size_t)len, (size_t)len));
    bool fails = false;
    for (size_t i = 0; i < xs.len; i++) {
        fails |= xs.items[i] >= 900;
    }
    return result(fails, IS(xs, 900));
}

static attempt difference(int least, int most, int simplest) {
    QN_DRAW(int, a, qn_int(1, INT_MAX));
    QN_DRAW(int, b, qn_int(1, INT_MAX));
    return result(a >= 10 && abs(a - b) >= least && abs(a - b) <= most, a == 10 && b == simplest);
}

static attempt difference_zero(void) {
    return difference(0, 0, 10);
}

static attempt difference_small(void) {
    return difference(1, 4, 6);
}

static attempt difference_one(void) {
    return difference(1, 1, 9);
}

static attempt coupling(void) {
    QN_DRAW(int_list, xs, qn_list(qn_int(0, 10), 0, 100));
    for (size_t i = 0; i < xs.len; i++) {
        qn_assume((size_t)xs.items[i] < xs.len);
    }
    bool fails = false;
    for (int i = 0; i < (int)xs.len; i++) {
        fails |= xs.items[i] != i && xs.items[xs.items[i]] == i;
    }
    return result(fails, IS(xs, 1, 0));
}

static attempt deletion(void) {
    QN_DRAW(int_list, xs, qn_list(any_int(), 1, 100));
    QN_DRAW(int, index, qn_int(0, (int)xs.len - 1));
    size_t copies = 0;
    for (size_t i = 0; i < xs.len; i++) {
        copies += xs.items[i] == xs.items[index];
    }
    return result(copies > 1, IS(xs, 0, 0) && index == 0);
}

static attempt distinct(void) {
    QN_DRAW(int_list, xs, qn_list(any_int(), 0, 100));
    int_list seen = {(int[3]){0}, 0};
    add_distinct(xs, &seen, 3);
    return result(seen.len == 3, IS(xs, 0, 1, -1));
}

static attempt nested_lists(void) {
    QN_DRAW_LIST(int_list, rows, qn_list(qn_list(QN_CONSTANT(int, 0), 0, 100), 0, 100));
    size_t len = 0;
    for (size_t i = 0; i < rows.len; i++) {
        len += rows.items[i].len;
    }
    return result(len > 10, rows.len == 1 && len == 11);
}

typedef struct heap {
    int key;
    const struct heap *left;
    const struct heap *right;
} heap;

typedef struct heap_bounds {
    int least;
    int size;
} heap_bounds;

static const heap *new_heap(int key, const heap *left, const heap *right) {
    heap *made = qn_alloc(sizeof *made);
    *made = (heap){key, left, right};
    return made;
}

static void build_heap(void *out, void *user) {
    const heap_bounds *bounds = user;
    if (bounds->size == 0) {
        return;
    }
    QN_DRAW(bool, is_node,
            QN_WEIGHTED({1, QN_CONSTANT(bool, false)}, {5, QN_CONSTANT(bool, true)}));
    if (is_node) {
        QN_DRAW(int, key, qn_int(bounds->least, INT_MAX));
        heap_bounds below = {key, bounds->size / 2};
        QN_DRAW(const heap *, left, QN_COMPOSE(const heap *, build_heap, &below));
        QN_DRAW(const heap *, right, QN_COMPOSE(const heap *, build_heap, &below));
        *(const heap **)out = new_heap(key, left, right);
    }
}

static const heap *merge(const heap *a, const heap *b) {
    if (a == NULL || b == NULL) {
        return a != NULL ? a : b;
    }
    return a->key <= b->key ? new_heap(a->key, merge(a->right, b), a->left) : merge(b, a);
}

static void flatten(const heap *tree, int_list *keys) {
    if (tree != NULL) {
        keys->items[keys->len++] = tree->key;
        flatten(tree->right, keys);
        flatten(tree->left, keys);
    }
}

static attempt binheap(void) {
    QN_DRAW(int, size, qn_int(0, 20));
    heap_bounds bounds = {INT_MIN, size};
    QN_DRAW(const heap *, tree, QN_COMPOSE(const heap *, build_heap, &bounds));
    if (tree == NULL) {
        return HOLDS;
    }
    int_list keys = {(int[32]){tree->key}, 1};
    flatten(merge(tree->left, tree->right), &keys);
    bool fails = false;
    int64_t magnitude = 0;
    for (size_t i = 0; i < keys.len; i++) {
        fails |= i > 0 && keys.items[i] < keys.items[i - 1];
        magnitude += llabs(keys.items[i]);
    }
    return result(fails, keys.len == 4 && magnitude == 1 && tree->key == 0);
}

const challenge challenges[] = {
    {"reverse", reverse, 100, 5, 27},
    {"bound5", bound5, 100, 56, 303},
    {"large_union", large_union, 100, 17, 84},
    {"calculator", calculator, 100, 17, 64},
    {"length_list", length_list, 100, 22, 157},
    {"difference_zero", difference_zero, 100, 9, 45},
    {"difference_small", difference_small, 100, 22, 56},
    {"difference_one", difference_one, 100, 21, 47},
    {"coupling", coupling, 100, 11, 33},
    {"deletion", deletion, 100, 4, 23},
    {"distinct", distinct, 100, 7, 36},
    {"nested_lists", nested_lists, 100, 18, 53},
    {"binheap", binheap, 95, 82, 218},
    {0},
};
