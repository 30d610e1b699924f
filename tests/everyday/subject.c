/* The test program of the tests in this folder. */
#include <quench/quench.h>

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* NOLINTBEGIN: the faults are meant. */

static int state;
static const qn_gen *numbers;
static void *volatile kept;

static void log_line(const char *line) {
    FILE *log = fopen(getenv("LOG"), "a");
    fputs(line, log);
    fclose(log);
}

static void set_up_one(void) {
    log_line("up\n");
    state = 1;
    numbers = qn_int(0, 1000);
    QN_ASSERT_EQ(chdir("/"), 0);
}

static void set_up_two(void) {
    state = 2;
}

static void tear_down(void) {
    log_line("down\n");
    QN_ASSERT(getenv("BREAKS") == NULL);
}

static void exits(void) {
    exit(0);
}

QN_FORALL_TARGETED(fixture_one, .set_up = set_up_one, .tear_down = tear_down, .restarts = 2) {
    QN_DRAW(int, x, numbers);
    QN_ASSERT_EQ(state, 1);
    QN_ASSERT_EQ(getcwd((char[8]){0}, 8), "/");
    qn_maximize(x);
    if (x >= 500 && getenv("BREAKS") == NULL) {
        abort();
    }
}

QN_FORALL(fixture_two, .set_up = set_up_two) {
    QN_ASSERT_EQ(state, 2);
}

QN_FORALL(set_up_exits, .set_up = exits) {
}

QN_FORALL(four_bugs, .tests = 300, .case_timeout_ms = 100) {
    QN_DRAW(int, x, qn_int(0, 1000));
    if (x == 0) {
        abort();
    }
    QN_ASSERT(x < 200 || x > 300);
    QN_ASSERT(x < 500 || x > 600);
    while (x > 990) {
        pause();
    }
}

QN_FORALL(has_many_options, .tests = 1, .tests = 1, .tests = 1, .tests = 1, .tests = 1, .tests = 1,
          .tests = 1, .tests = 1, .tests = 1, .tests = 1, .tests = 1, .tests = 1, .tests = 1,
          .tests = 1, .tests = 1, .tests = 1, .tests = 1, .tests = 1, .tests = 1, .tests = 1,
          .tests = 1, .tests = 1, .tests = 1, .tests = 1, .tests = 1, .tests = 1, .tests = 1,
          .tests = 1, .tests = 1, .tests = 1, .tests = 1, .tests = 1, .tests = 1, .tests = 1,
          .tests = 1, .tests = 1, .tests = 1, .tests = 1, .tests = 1, .tests = 7) {
    QN_DRAW(int, x, qn_int(0, 1000000));
}

QN_FORALL(spares_others) {
    QN_DRAW(int, count, qn_int(0, 30));
    qn_fail_allocations_in("libjansson");
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(0, 100000));
    kept = malloc(10);
    QN_ASSERT(kept != NULL);
    free(kept);
    json_t *array = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(array, json_integer(i));
    }
    const size_t size = json_array_size(array);
    json_decref(array);
    QN_ASSERT(array == NULL || size == (size_t)count);
}

QN_FORALL(names_no_library) {
    qn_fail_allocations_in("libabsent");
}

/* What comes before the failure that matters must go, and its number with it. */
QN_FORALL(copies_words, .tests = 1000) {
    QN_DRAW_LIST(char *, words, qn_list(qn_string_of("ab", 0, 3), 0, 30));
    qn_fail_allocations(true);
    for (size_t i = 0; i < words.len; i++) {
        kept = calloc(1, 1);
        free(kept);
        kept = strdup(words.items[i]);
        QN_ASSERT(kept != NULL || strlen(words.items[i]) < 3);
        free(kept);
    }
}

/* NOLINTEND */

QN_FORALL(hangs_or_fails_slowly, .case_timeout_ms = 700, .tests = 5, .max_shrinks = QN_NONE) {
    static const int starts[] = {1, 2};
    QN_DRAW(int, x, qn_starting_from(qn_int(0, 1000), starts, 2));
    if (x == 1) {
        pause();
    } else if (x == 2) {
        usleep(200000);
    }
    QN_ASSERT_NE(x, 2);
}
