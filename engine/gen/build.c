/* Where generators live, and the checks that all their constructors share. */
#include "gen/gen.h"

#include <pthread.h>

/* Generators built outside any case, or by QN_GEN. They are never freed. */
static qn_arena kept_arena;
static pthread_mutex_t kept_lock = PTHREAD_MUTEX_INITIALIZER;

void *qn_gen_memory(size_t bytes) {
    qn_running *run = qn_current;
    if (run != NULL && !run->body.is_fixture) {
        return qn_allocated(qn_arena_take(&run->generators[run->turn], bytes));
    }
    pthread_mutex_lock(&kept_lock);
    void *memory = qn_arena_take(&kept_arena, bytes);
    pthread_mutex_unlock(&kept_lock);
    return qn_allocated(memory);
}

const char *qn_gen_copy_string(const char *string) {
    const size_t bytes = strlen(string) + 1;
    return memcpy(qn_gen_memory(bytes), string, bytes);
}

/* Two threads may both build the generator, which does no harm. */
const qn_gen *qn_keep_(const qn_gen **kept, const qn_gen *(*build)(void)) {
    const qn_gen *gen = __atomic_load_n(kept, __ATOMIC_ACQUIRE);
    if (gen == NULL) {
        /* With no case in sight, nothing can leave `build` by a verdict or keep a drawn value. */
        qn_running *run = qn_current;
        qn_current = NULL;
        gen = build();
        qn_current = run;
        __atomic_store_n(kept, gen, __ATOMIC_RELEASE);
    }
    return gen;
}

void *qn_gen_wrap(size_t size, const qn_gen_ops *ops, const qn_gen *inner) {
    qn_gen *gen = qn_gen_memory(size);
    *gen = *inner;
    gen->ops = ops;
    return gen;
}

const qn_gen *qn_gen_invalid(const char *format, ...) {
    qn_text mistake = {0};
    va_list arguments;
    va_start(arguments, format);
    qn_text_vformat(&mistake, format, arguments);
    va_end(arguments);
    qn_gen *gen = qn_gen_new(sizeof *gen, NULL, (qn_type){0}, (qn_shape){0});
    gen->mistake = qn_gen_copy_string(qn_text_string(&mistake));
    QN_RELEASE(&mistake);
    return gen;
}

/* Decided by the address alone, since a stale generator must not be read. */
static bool is_alive(const qn_gen *gen) {
    for (const qn_running *run = qn_current; run != NULL; run = run->outer) {
        if (qn_arena_owns(&run->generators[run->turn], gen)) {
            return true;
        }
    }
    return qn_arena_owns(&kept_arena, gen);
}

const qn_gen *qn_gen_refuse_slowly(const qn_gen *part, const char *function) {
    if (part == NULL) {
        return qn_gen_invalid("%s: the generator is NULL", function);
    }
    if (!is_alive(part)) {
        return qn_gen_invalid("%s: the generator was built during another case, and ended with it; "
                              "to build one once and keep it, use QN_GEN",
                              function);
    }
    return part->mistake != NULL ? part : NULL;
}

const qn_gen *qn_gen_of_wrong_lengths(size_t min_len, size_t max_len, const char *function) {
    if (min_len > max_len) {
        return qn_gen_invalid("%s: the least length, %zu, is above the greatest, %zu", function,
                              min_len, max_len);
    }
    return qn_gen_invalid("%s: a length of %zu is past the limit of %d", function, max_len,
                          QN_MAX_LENGTH);
}
