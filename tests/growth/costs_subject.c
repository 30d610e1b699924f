/* The test program of costs_test.c: a property for each kind of cost, named after it. All are
 * linear unless QUADRATIC is set. It is built twice, since only `blocks` is to have any. */
#include "growth/subject.h"

#include <quench/quench.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static volatile size_t sink;
static const char *own_path;

/* The linker puts this in the place of qn_read_signs, since no report names the kind. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void __real_qn_read_signs(qn_subject *subject, uint64_t max_size);
void __wrap_qn_read_signs(qn_subject *subject, uint64_t max_size);
void __wrap_qn_read_signs(qn_subject *subject, uint64_t max_size) {
    __real_qn_read_signs(subject, max_size);
    FILE *file = fopen("kind", "w");
    if (file == NULL || fputs(subject->cost->name, file) < 0 || fclose(file) != 0) {
        abort();
    }
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static size_t steps_at(const char *text, size_t at, bool is_quadratic) {
    return is_quadratic && text[at] == '*' ? 1 + at : 1;
}

static void work_on(const char *text, bool is_quadratic) {
    for (size_t at = 0; text[at] != '\0'; at++) {
        for (size_t step = steps_at(text, at, is_quadratic); step > 0; step--) {
            sink += step;
        }
    }
}

static const char *draw_text(void) {
    QN_DRAW(char *, text, qn_string_of("ab*", 0, qn_size()));
    return text;
}

static bool is_quadratic(void) {
    return getenv("QUADRATIC") != NULL;
}

static qn_cost cost_of_work(void) {
    const char *text = draw_text();
    qn_meter_start();
    work_on(text, is_quadratic());
    return qn_meter_stop();
}

QN_FORALL_TARGETED(blocks, .growth = QN_O_N) {
    qn_maximize(cost_of_work().blocks);
}

QN_FORALL_TARGETED(time, .growth = QN_O_N) {
    qn_maximize(cost_of_work().cpu_ns);
}

QN_FORALL_TARGETED(program, .growth = QN_O_N) {
    const char *text = draw_text();
    qn_maximize(
        qn_run_program((const char *const[]){own_path, "work", NULL}, text, strlen(text))->cpu_ns);
}

QN_FORALL_TARGETED(count, .growth = QN_O_N) {
    const char *text = draw_text();
    const bool is_slow = is_quadratic();
    size_t steps = 0;
    for (size_t at = 0; text[at] != '\0'; at++) {
        steps += steps_at(text, at, is_slow);
    }
    qn_maximize(steps);
}

/* With `work`, this is the other program. */
int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "work") == 0) {
        static char text[1 << 16];
        text[fread(text, 1, sizeof text - 1, stdin)] = '\0';
        work_on(text, is_quadratic());
        return 0;
    }
    own_path = argv[0];
    return qn_main(argc, argv);
}
