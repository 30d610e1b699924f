/* The test program of the tests in this folder. It is built to count blocks, and built again with
 * REBUILT, which moves its code. Variables stand in for other changes to it. */
#include <quench/quench.h>

#include <stdlib.h>
#include <unistd.h>

static volatile int sink;

#ifdef REBUILT
#define TURNS_PER_LETTER 1
__attribute__((used)) static void padding(void) {
    for (int i = 0; i < sink; i++) {
        sink = -i;
    }
}
#else
#define TURNS_PER_LETTER 3
#endif

#define DEFINE_LOOP(name, letter)                                                      \
    __attribute__((noinline)) static void name(const char *text) {                     \
        for (; *text != '\0'; text++) {                                                \
            for (int i = 0; *text == (letter) && i < (letter)*TURNS_PER_LETTER; i++) { \
                sink = i;                                                              \
            }                                                                          \
        }                                                                              \
    }

DEFINE_LOOP(loop_on_a, 'a')
DEFINE_LOOP(loop_on_b, 'b')
DEFINE_LOOP(loop_on_c, 'c')

__attribute__((noinline)) static void parse(const char *text) {
    loop_on_a(text);
    loop_on_b(text);
    loop_on_c(text);
    sink = 0;
}

__attribute__((noinline)) static void set_up(void) {
    for (int i = 0; i < 10000; i++) {
        sink = i;
    }
}

static void parse_a_text(void) {
    QN_DRAW(char *, text, qn_string_of("abc", 0, 10));
    set_up();
    qn_meter_start();
    parse(text);
    qn_meter_stop();
    set_up();
}

QN_FORALL_TARGETED(spots, .steps = 1000) {
    parse_a_text();
    qn_maximize_hot_spots();
}

QN_FORALL_TARGETED(endless, .steps = QN_NONE, .time_limit_ms = 60000) {
    parse_a_text();
    qn_maximize_hot_spots();
    qn_maximize_coverage();
}

QN_FORALL_TARGETED(coverage, .steps = 3000) {
    QN_DRAW(int, x, qn_int(0, 99));
    QN_DRAW(int, y, qn_int(0, 99));
    qn_maximize_coverage();
    if (x == 71) {
        sink = 1;
        if (y == 17) {
            sink = 2;
        }
    }
}
