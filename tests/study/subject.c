/* The test program of the tests in this folder. It is built to count blocks. */
#include <quench/quench.h>

#include <stdlib.h>
#include <string.h>

static volatile int sink;

/* The inversions, times a factor that stands in for a change to the code. */
QN_FORALL_TARGETED(inversions, .steps = 300) {
    QN_DRAW_LIST(int, xs,
                 qn_list(qn_int(0, getenv("NARROW") != NULL ? 127 : INT_MAX), 0, qn_size()));
    size_t count = 0;
    for (size_t i = 1; i < xs.len; i++) {
        size_t run = 0;
        while (run < i && xs.items[i - run - 1] > xs.items[i - run]) {
            run++;
        }
        count += run + 1;
    }
    qn_maximize((double)count * (getenv("FACTOR") != NULL ? strtod(getenv("FACTOR"), NULL) : 1));
}

/* Only nested brackets are quadratic. */
QN_FORALL_TARGETED(brackets, .growth = QN_O_N, .steps = 100) {
    QN_DRAW(char *, text, qn_string_of("a[]", 0, qn_size()));
    size_t *opened = qn_alloc(strlen(text) * sizeof *opened);
    size_t work = 0;
    for (size_t i = 0, depth = 0; text[i] != '\0'; i++, work++) {
        if (text[i] == '[') {
            opened[depth++] = i;
        } else if (text[i] == ']' && depth > 0) {
            work += i - opened[--depth];
        } else {
            depth = 0;
        }
    }
    qn_maximize(work);
}

QN_FORALL_TARGETED(counts_blocks) {
    QN_DRAW(int, turns, qn_int(0, 1000));
    qn_meter_start();
    for (int i = 0; i < turns; i++) {
        sink = i;
    }
    qn_maximize(qn_meter_stop().blocks);
}

QN_FORALL_TARGETED(fails_when_large) {
    QN_DRAW(int, x, qn_int(0, (int)qn_size()));
    qn_maximize(x);
    QN_ASSERT_LT(x, 200);
}

#define MATCHES(at, letter) (text[at] == (letter) && (sink = (at)) >= 0)

QN_FORALL_TARGETED(magic_word, .steps = 300000) {
    QN_DRAW(char *, text, qn_string(6, 6));
    qn_maximize_coverage();
    QN_ASSERT(!(MATCHES(0, 'Q') && MATCHES(1, 'u') && MATCHES(2, '3') && MATCHES(3, 'n') &&
                MATCHES(4, '(') && MATCHES(5, 'H')));
}

/* The total is greatest with no turn of the second loop. */
QN_FORALL_TARGETED(hidden_spot) {
    QN_DRAW(int, x, qn_int(0, 1000));
    for (int i = 0; i < 10 * (1000 - x); i++) {
        sink = i;
    }
    for (int i = 0; i < x; i++) {
        sink = -i;
    }
    qn_maximize_hot_spots();
}

QN_FORALL(untargeted) {
}
