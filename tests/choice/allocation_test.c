/* Once a run is warm, a case costs no allocation. The linker sends the library's calls here. */
#include "support/support.h"

static uint64_t allocations;

#define COUNTED(type, name, parameters, arguments) \
    type __real_##name parameters;                 \
    type __wrap_##name parameters {                \
        allocations++;                             \
        return __real_##name arguments;            \
    }

COUNTED(void *, malloc, (size_t bytes), (bytes))
COUNTED(void *, calloc, (size_t count, size_t bytes), (count, bytes))
COUNTED(void *, realloc, (void *old, size_t bytes), (old, bytes))
COUNTED(void *, reallocarray, (void *old, size_t count, size_t bytes), (old, count, bytes))
COUNTED(char *, strdup, (const char *text), (text))

enum {
    WARM_AFTER = 10000,
    CASES = 30000,
    /* Buffers still grow now and then, when a case is the largest so far. */
    MOST_ALLOCATIONS = 50
};

typedef struct meter {
    bool is_search;
    uint64_t cases;
    uint64_t when_warm;
    uint64_t at_end;
} meter;

static void release_nothing(void *unused) {
    (void)unused;
}

BODY(uses_a_bit_of_everything) {
    meter *self = user;
    self->cases++;
    self->when_warm = self->cases == WARM_AFTER ? allocations : self->when_warm;
    self->at_end = self->cases == CASES ? allocations : self->at_end;
    QN_DRAW_LIST(int, xs, qn_list(qn_int(-1000, 1000), 0, 50));
    QN_DRAW(char *, text, qn_string(0, 20));
    QN_DRAW(double, real, QN_ONE_OF(qn_double(0, 1), qn_double(5, 6)));
    QN_APPEND(&xs, 1);
    qn_defer(release_nothing, qn_alloc(100));
    qn_note("%zu items", xs.len);
    qn_assume(xs.items[0] % 10 != 7);
    if (self->is_search) {
        qn_maximize_as("first", xs.items[0] + real);
        qn_minimize_as("length", strlen(text));
    }
}

static void check_warm_cases(const char *strategy) {
    meter seen = {.is_search = strategy != NULL};
    const uint64_t before = allocations;
    assert_status(RUN(uses_a_bit_of_everything, &seen, .seed = 1, .strategy = strategy,
                      .tests = CASES, .steps = seen.is_search ? CASES : 0),
                  QN_PASSED);
    assert_true(seen.when_warm > before);
    assert_between(seen.at_end - seen.when_warm, 0, MOST_ALLOCATIONS);
}

TEST(warm_random_cases_do_not_allocate) {
    check_warm_cases(NULL);
}

TEST(warm_steps_do_not_allocate) {
    FOR_EACH (strategy, built_in_strategies) {
        check_warm_cases(*strategy);
    }
}
