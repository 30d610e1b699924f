/* Passes if the parser's blocks are counted. It has its own main(). */
#include "parser.h"

#include <quench/quench.h>

static double blocks_for(size_t len) {
    static const uint8_t zeros[1000] = {0};
    qn_meter_start();
    if (len > 0) {
        parse(zeros, len);
    }
    return qn_meter_stop().blocks;
}

QN_FORALL(blocks_are_counted, .tests = 2) {
    qn_maximize_hot_spots();
    QN_ASSERT_EQ(blocks_for(0), 0);
    QN_ASSERT_GE(blocks_for(1000), 1000);
}

int main(int argc, char **argv) {
    return qn_main(argc, argv);
}
