/* The test program of corpus_test.c. */
#include <quench/quench.h>

#include <string.h>

QN_FORALL_TARGETED(searched) {
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(0, qn_size()));
    QN_ASSERT(bytes.len < 7 || memcmp(bytes.items + bytes.len - 7, "Zq7#kw!", 7) != 0);
    qn_maximize((double)bytes.len);
}

QN_FORALL(draws_no_text) {
    QN_DRAW(int, number, qn_int(0, 9));
    QN_ASSERT(number < 10);
}
