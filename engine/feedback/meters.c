/* quench/meter.h: why a meter gave no reading. */
#include <quench/meter.h>

#include "base/memory.h"
#include "platform/hooks/counters.h"

const char *qn_why_unavailable(double reading) {
    static const char *const reasons[] = {
        [QN_NO_START] = "qn_meter_stop was called with no qn_meter_start before it",
        [QN_NO_BLOCKS] =
            ("blocks are not counted: build the code under test with "
             "-fsanitize-coverage=trace-pc, or in CMake call quench_count_blocks(target)"),
        [QN_NO_HEAP] =
            "the heap is not counted: the program has another malloc in front of Quench's",
        [QN_NO_STACK] = "the stack is measured only after qn_meter_start_with_stack",
    };
    uint64_t bits = 0;
    memcpy(&bits, &reading, sizeof bits);
    const uint64_t meter = (bits & INT64_MAX) ^ QN_MISSING_METER_BITS;
    return meter < QN_COUNT(reasons) ? reasons[meter] : NULL;
}
