/* The test program whose one property has the design in the file that DESIGN names. It is built
 * with blocks and without, and by two compilers. */
#include "parts.h"

#include <quench/quench.h>

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static design chosen;

__attribute__((constructor)) static void read_design(void) {
    const char *path = getenv("DESIGN");
    FILE *file = path != NULL ? fopen(path, "rbe") : NULL;
    if (file == NULL || fread(&chosen, sizeof chosen, 1, file) != 1 || fclose(file) != 0) {
        (void)fputs("DESIGN must name a file that quench-verdicts wrote\n", stderr);
        exit(2);
    }
}

__attribute__((noinline)) void shared_helper(double steps){SPIN(steps)}

PARTS(part_);

typedef struct call {
    size_t number;
    const input *given;
    double steps;
} call;

static void *make_call(void *argument) {
    call *self = argument;
    const part *called = &chosen.parts[self->number];
    self->steps = (called->site == IN_A_LIBRARY ? library_functions : part_functions)[self->number](
        called, self->given);
    return NULL;
}

__attribute__((noinline)) static double read_input(const input *given) {
    const double steps = chosen.base * (double)given->len;
    SPIN(chosen.only_counts ? 0 : steps)
    return steps;
}

__attribute__((noinline)) static double process(const input *given) {
    double steps = read_input(given);
    read_format(&chosen.format, given);
    for (size_t number = 0; number < MOST_PARTS; number++) {
        call each = {number, given, 0};
        pthread_t thread;
        if (chosen.parts[number].shape == ABSENT) {
            continue;
        }
        if (chosen.parts[number].site != ON_A_THREAD) {
            make_call(&each);
        } else if (pthread_create(&thread, NULL, make_call, &each) == 0) {
            pthread_join(thread, NULL);
        }
        steps += each.steps;
    }
    return steps;
}

static void measure(const input *given) {
    chosen.cost == BY_TIME ? qn_meter_start_with_threads() : qn_meter_start();
    const double steps = process(given);
    if (chosen.cost == BY_HEAP) {
        void *volatile block = malloc((size_t)fmin(steps, 0x1p46));
        QN_ASSERT(block != NULL);
        free(block);
    }
    const qn_cost spent = qn_meter_stop();
    qn_maximize(chosen.cost == BY_BLOCKS ? spent.blocks
                : chosen.cost == BY_HEAP ? spent.peak_heap
                : chosen.cost == BY_TIME ? spent.cpu_ns
                                         : steps);
}

QN_FORALL_TARGETED(subject) {
    if (chosen.is_list) {
        const qn_gen *item = chosen.has_wide_items ? qn_int(INT_MIN, INT_MAX) : qn_int(0, 1000000);
        QN_DRAW_LIST(int, xs, qn_list(item, 0, qn_size()));
        measure(&(input){&chosen, NULL, xs.items, xs.len});
    } else {
        QN_DRAW_LIST(uint8_t, text, qn_bytes(0, qn_size()));
        measure(&(input){&chosen, text.len > 0 ? text.items : &(uint8_t){0}, NULL, text.len});
    }
}
