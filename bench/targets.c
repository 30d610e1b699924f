#include "targets.h"

#include <stdio.h>

static int met;
static int allowed;
static int lost;

const char *judge(bool is_met) {
    ++*(is_met ? &met : &lost);
    return is_met ? "met" : "MISSED";
}

const char *judge_with_floor(bool is_met, bool is_above_floor) {
    if (is_met || !is_above_floor) {
        return judge(is_met);
    }
    allowed++;
    return "missed";
}

const char *judge_time(double time, double most) {
    return judge_with_floor(time <= most, time <= 1.5 * most);
}

const char *judge_speed_ratio(double ratio, double least) {
    return judge_with_floor(ratio >= least, ratio >= 0.9 * least);
}

bool print_verdict(void) {
    if (met + allowed + lost > 0) {
        printf("%d of %d targets met\n", met, met + allowed + lost);
    }
    if (allowed > 0) {
        printf("%d missed, within a clock's slack or no worse than what was reached\n", allowed);
    }
    if (lost > 0) {
        printf("%d MISSED, which fails the run\n", lost);
    }
    return lost == 0;
}
