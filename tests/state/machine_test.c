/* State machines: what they shrink to, their pools, and how they end. */
#include "support/support.h"

enum {
    SEEDS = 100,
    CAPACITY = 3
};

/* A ring that takes itself for empty when it is both full and wrapped. */

typedef struct ring {
    int head, len;
} ring;

static bool has_room(const void *user) {
    return ((const ring *)user)->len < CAPACITY;
}

static bool has_items(const void *user) {
    return ((const ring *)user)->len > 0;
}

static void push(void *user) {
    ring *self = user;
    QN_DRAW(int, x, qn_int(-100, 100));
    QN_ASSERTF(has_room(self), "a broken precondition");
    self->len++;
}

static void pop(void *user) {
    ring *self = user;
    QN_ASSERTF(has_items(self), "a broken precondition");
    self->head = (self->head + 1) % CAPACITY;
    self->len--;
}

static void is_not_full_and_wrapped(void *user) {
    const ring *self = user;
    QN_ASSERT(self->len < CAPACITY || self->head == 0);
}

#define RING_COMMANDS \
    QN_COMMANDS(QN_COMMAND(push, .when = has_room), QN_COMMAND(pop, .when = has_items))

BODY(ring_machine) {
    qn_run_machine(&(qn_machine){RING_COMMANDS, .state_size = sizeof(ring),
                                 .invariant = is_not_full_and_wrapped});
}

/* A cache of two keys, in which reading one does not refresh it. The newer key is first. */

typedef struct cache {
    int real[2], model[2];
} cache;

static void touch(int keys[2], int key) {
    keys[1] = keys[0] == key ? keys[1] : keys[0];
    keys[0] = key;
}

static void put(void *user) {
    cache *self = user;
    QN_DRAW(int, key, qn_int(1, 5));
    touch(self->real, key);
    touch(self->model, key);
}

static void get(void *user) {
    cache *self = user;
    QN_DRAW(int, key, qn_int(1, 5));
    const bool is_hit = self->real[0] == key || self->real[1] == key;
    qn_returned("%s", is_hit ? "hit" : "miss");
    QN_ASSERT_EQ(is_hit, self->model[0] == key || self->model[1] == key);
    if (is_hit) {
        touch(self->model, key);
    }
}

BODY(cache_machine) {
    qn_run_machine(
        &(qn_machine){QN_COMMANDS(QN_COMMAND(put), QN_COMMAND(get)), .state_size = sizeof(cache)});
}

/* A pool of objects that remembers the last one used, even when that is freed. */

typedef struct object {
    bool is_freed;
} object;

typedef struct objects {
    qn_pool *live;
    const object *recent;
} objects;

static void set_up(void *user) {
    ((objects *)user)->live = QN_POOL(object *);
}

static bool has_objects(const void *user) {
    return qn_pool_len(((const objects *)user)->live) > 0;
}

static void make(void *user) {
    object *made = qn_alloc(sizeof *made);
    made->is_freed = false;
    QN_POOL_ADD(((objects *)user)->live, made);
}

static void use(void *user) {
    objects *self = user;
    QN_DRAW(object *, it, qn_from_pool(self->live));
    QN_ASSERTF(!it->is_freed, "the pool gave an item that was taken");
    QN_ASSERT(self->recent == NULL || !self->recent->is_freed);
    self->recent = it;
}

static void drop(void *user) {
    QN_DRAW(object *, it, qn_take_from_pool(((objects *)user)->live));
    it->is_freed = true;
}

BODY(pool_machine) {
    qn_run_machine(&(qn_machine){QN_COMMANDS(QN_COMMAND(make), QN_COMMAND(use, .when = has_objects),
                                             QN_COMMAND(drop, .when = has_objects)),
                                 .state_size = sizeof(objects), .set_up = set_up});
}

TEST(failures_shrink_to_their_shortest_sequences) {
    static const struct {
        body_fn *body;
        const char *values;
    } rows[] = {
        {ring_machine, "calls = [push(x = 0), push(x = 0), push(x = 0), pop(), push(x = 0)]"},
        {cache_machine, "calls = [put(key = 1), put(key = 2), get(key = 1) -> hit, put(key = 3), "
                        "get(key = 1) -> miss]"},
        {pool_machine, "calls = [make(), make(), use(it = #1), drop(it = #1), use(it = #2)]"}};
    FOR_EACH (row, rows) {
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            assert_values(RUN(row->body, NULL, .seed = seed, .tests = 1000), QN_FAILED,
                          row->values);
        }
    }
}

TEST(the_report_numbers_the_calls_and_has_their_results) {
    const char *report = qn_result_report(RUN(cache_machine, NULL, .seed = 1, .tests = 1000));
    assert_contains(report, " 1. put(key = 1)\n");
    assert_contains(report, " 3. get(key = 1) -> hit\n");
}

static int open_systems;

static void open_system(void *user) {
    (void)user;
    open_systems++;
}

static void close_system(void *user) {
    (void)user;
    open_systems--;
}

static void discard(void *user) {
    qn_assume(!has_items(user));
}

BODY(torn_down_machine) {
    QN_ASSERTF(open_systems == 0, "one was left open");
    qn_run_machine(&(qn_machine){QN_COMMANDS(QN_COMMAND(push, .when = has_room),
                                             QN_COMMAND(pop, .when = has_items),
                                             QN_COMMAND(discard, .weight = 0.2)),
                                 .state_size = sizeof(ring), .set_up = open_system,
                                 .invariant = is_not_full_and_wrapped, .tear_down = close_system});
}

TEST(tear_down_follows_passes_discards_and_failures) {
    const qn_result *result = RUN(torn_down_machine, NULL, .seed = 1, .tests = 1000);
    assert_contains(qn_result_message(result), "self->head == 0 is false");
    assert_int_equal(open_systems, 0);
}

BODY(stuck_machine) {
    qn_run_machine(
        &(qn_machine){QN_COMMANDS(QN_COMMAND(discard), QN_COMMAND(pop, .when = has_items)),
                      .state_size = sizeof(ring)});
}

TEST(a_command_that_never_ran_is_warned_of) {
    const char *report = qn_result_report(RUN(stuck_machine, NULL, .seed = 1));
    assert_contains(report, "commands run: discard ");
    assert_contains(report, "warning: pop never ran");
}

static void up(void *user) {
    QN_ASSERT_LT(++*(int *)user, 35);
}

static void reset(void *user) {
    *(int *)user = 0;
}

BODY(counter_machine) {
    qn_run_machine(
        &(qn_machine){QN_COMMANDS(QN_COMMAND(up), QN_COMMAND(reset)), .state_size = sizeof(int)});
}

TEST(random_cases_have_long_runs_of_one_command) {
    FOR_SEEDS (seed) {
        assert_status(RUN(counter_machine, NULL, .seed = seed, .tests = 500), QN_FAILED);
    }
}

static void crash(void *user) {
    if (*(int *)user == 2) {
        abort();
    }
}

BODY(crashing_machine) {
    qn_run_machine(&(qn_machine){QN_COMMANDS(QN_COMMAND(up), QN_COMMAND(crash)),
                                 .state_size = sizeof(int), .max_commands = 20});
}

TEST(a_crash_shrinks_and_shows_the_call_that_crashed) {
    const qn_result *result = RUN(crashing_machine, NULL, .seed = 1, .isolation = "worker");
    assert_contains(qn_result_message(result), "SIGABRT");
    assert_contains(qn_result_report(result), " 3. crash()\n");
}

BODY(sizeless_machine) {
    qn_run_machine(&(qn_machine){QN_COMMANDS(QN_COMMAND(up))});
}

TEST(a_machine_needs_the_size_of_its_state) {
    const qn_result *result = RUN(sizeless_machine, NULL, .seed = 1);
    assert_status(result, QN_ERROR);
    assert_contains(qn_result_message(result), ".state_size is 0");
}
