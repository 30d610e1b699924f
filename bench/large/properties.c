/* The test program that the suite `large` measures. It is a program of its own so that its memory
 * is its own, and so that no other suite is linked with code that counts blocks. */
#include "interpreter.h"
#include "problems/spread_sum.h"

#include <quench/quench.h>

enum {
    PROGRAM_BYTES = 1 << 16,
    MEGABYTE = 1 << 20
};

static double blocks_of_a_program(void) {
    QN_DRAW_LIST(uint8_t, program, qn_bytes(PROGRAM_BYTES, PROGRAM_BYTES));
    qn_meter_start();
    interpret(program.items, program.len);
    return qn_meter_stop().blocks;
}

QN_FORALL_TARGETED(block_total) {
    qn_maximize(blocks_of_a_program());
}

QN_FORALL_TARGETED(hot_spots) {
    blocks_of_a_program();
    qn_maximize_hot_spots();
}

/* Few bytes matter, so nearly all of the case can be simplified. */
static int sum_of_a_megabyte(void) {
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(MEGABYTE, MEGABYTE));
    return spread_sum(bytes.items, bytes.len);
}

QN_FORALL_TARGETED(best_sum) {
    qn_maximize(sum_of_a_megabyte());
}

/* Random bytes have half of the greatest sum. */
QN_FORALL_TARGETED(failing_sum) {
    const int sum = sum_of_a_megabyte();
    qn_maximize(sum);
    QN_ASSERT_LT(sum, SUMMED_BYTES * UINT8_MAX * 3 / 4);
}

/* Counts the runs of equal bytes. Every byte matters, so the case stays hard to write briefly. */
static int runs_in_a_megabyte(void) {
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(MEGABYTE, MEGABYTE));
    int runs = 1;
    for (size_t i = 1; i < bytes.len; i++) {
        runs += bytes.items[i] != bytes.items[i - 1];
    }
    return runs;
}

QN_FORALL_TARGETED(best_runs) {
    qn_maximize(runs_in_a_megabyte());
}

/* That two bytes for each run are no more than the input. */
QN_FORALL(failing_runs) {
    QN_ASSERT_LE(2 * runs_in_a_megabyte(), MEGABYTE);
}
