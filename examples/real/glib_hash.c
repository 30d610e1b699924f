/* Finds keys that all have one g_str_hash, and so make a GHashTable compare every pair. */
#include <glib.h>
#include <quench/quench.h>

static size_t comparisons;

static gboolean count_distinct(gconstpointer a, gconstpointer b) {
    const gboolean is_equal = g_str_equal(a, b);
    comparisons += is_equal ? 0 : 1;
    return is_equal;
}

QN_FORALL_TARGETED(keys_collide, .steps = QN_NONE, .time_limit_ms = 55000, .stop_at = QN_AT(496)) {
    QN_DRAW_LIST(char *, keys, qn_list(qn_string(1, 12), 0, 32));
    GHashTable *table = g_hash_table_new(g_str_hash, count_distinct);
    size_t total = 0;
    for (size_t i = 0; i < keys.len; i++) {
        comparisons = 0;
        /* A key that is there already would count its comparisons again. */
        total += g_hash_table_add(table, keys.items[i]) ? comparisons : 0;
    }
    g_hash_table_unref(table);
    qn_maximize(total);
}
