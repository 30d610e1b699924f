/* GLib's GTree against a model, while the search makes one of its calls compare as often as it can.
 */
#include <glib.h>
#include <quench/quench.h>

enum {
    KEYS = 1000
};

typedef struct state {
    GTree *tree;
    size_t comparisons; /* in the current call */
    bool has[KEYS];
    qn_pool *live;
} state;

static gint compare(gconstpointer a, gconstpointer b, gpointer user) {
    ((state *)user)->comparisons++;
    return GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

static void set_up(void *user) {
    state *self = user;
    self->tree = g_tree_new_with_data(compare, self);
    self->live = QN_POOL(int);
}

static void tear_down(void *user) {
    g_tree_unref(((state *)user)->tree);
}

static void insert(void *user) {
    state *self = user;
    QN_DRAW(int, key, qn_int(0, KEYS - 1));
    g_tree_insert(self->tree, GINT_TO_POINTER(key), self);
    if (!self->has[key]) {
        QN_POOL_ADD(self->live, key);
    }
    self->has[key] = true;
}

static void look_up(void *user) {
    state *self = user;
    QN_DRAW(int, key, qn_int(0, KEYS - 1));
    const bool is_there = g_tree_lookup(self->tree, GINT_TO_POINTER(key)) != NULL;
    qn_returned("%s", is_there ? "found" : "absent");
    QN_ASSERT_EQ(is_there, self->has[key]);
}

static bool has_keys(const void *user) {
    return qn_pool_len(((const state *)user)->live) > 0;
}

static void remove_live(void *user) {
    state *self = user;
    QN_DRAW(int, key, qn_take_from_pool(self->live));
    QN_ASSERT(g_tree_remove(self->tree, GINT_TO_POINTER(key)));
    self->has[key] = false;
}

static void after_each_call(void *user) {
    state *self = user;
    QN_ASSERT_EQ(g_tree_nnodes(self->tree), qn_pool_len(self->live));
    qn_maximize(self->comparisons);
    self->comparisons = 0;
}

QN_FORALL_TARGETED(tree_is_a_set, .steps = 5000) {
    qn_run_machine(&(qn_machine){
        QN_COMMANDS(QN_COMMAND(insert, .weight = 3), QN_COMMAND(look_up),
                    QN_COMMAND(remove_live, .when = has_keys)),
        .state_size = sizeof(state),
        .max_commands = 100,
        .set_up = set_up,
        .invariant = after_each_call,
        .tear_down = tear_down,
    });
}
