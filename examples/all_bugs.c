/* A fixture, and a decoder with three bugs that one run finds. */
#include <quench/quench.h>

#include <stdlib.h>

static int *squares;

static void build_table(void) {
    squares = malloc(256 * sizeof *squares);
    for (int i = 0; i < 256; i++) {
        squares[i] = i != 200 ? i * i : 0;
    }
}

static void free_table(void) {
    free(squares);
}

QN_FORALL(frames_decode, .set_up = build_table, .tear_down = free_table, .keep_going = true,
          .tests = 3000) {
    QN_DRAW(uint8_t, type, qn_u8(0, 255));
    QN_DRAW(int, id, qn_int(0, 65535));
    QN_DRAW_LIST(uint8_t, payload, qn_bytes(0, 20));
    QN_ASSERT_EQ(squares[type], type * type);
    QN_ASSERT_LT(payload.len, 16);
    QN_ASSERT(id < 60000 || type > 9);
}
