/* Code under test that has the names of Quench's libraries, and their own allocators. */
#include <quench/quench.h>

#include <stdlib.h>

#ifdef USES_JANSSON
#include <jansson.h>

static void *allocate_with_header(size_t bytes) {
    char *block = malloc(bytes + 16);
    return block != NULL ? block + 16 : NULL;
}

static void free_with_header(void *block) {
    free((char *)block - 16);
}

__attribute__((constructor)) static void set_allocators(void) {
    json_set_alloc_funcs(allocate_with_header, free_with_header);
}
#else
#define TAKE(name)    \
    void name(void);  \
    void name(void) { \
        abort();      \
    }

TAKE(json_array)
TAKE(json_string)
TAKE(json_object_get)
TAKE(hashtable_init)
TAKE(yaml_parser_initialize)
TAKE(yaml_emitter_emit)
TAKE(gsl_sort_long_index)
TAKE(gsl_stats_median)
TAKE(gsl_error)
TAKE(picosat_init)
#endif

QN_FORALL_TARGETED(sums) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 100), 0, 20));
    int sum = 0;
    for (size_t i = 0; i < xs.len; i++) {
        sum += xs.items[i];
    }
    qn_maximize(sum);
    QN_ASSERT_LT(sum, 1900);
}
