/* The tally of targets, which decides the exit status. Each `judge` function counts one target, and
 * returns the word for it: "met"; "missed", within what is allowed; or "MISSED", which fails the
 * run. */
#ifndef BENCH_TARGETS_H
#define BENCH_TARGETS_H

#include <stdbool.h>

const char *judge(bool is_met);

/* For a target that has never been met, whose floor is the figure that was reached. */
const char *judge_with_floor(bool is_met, bool is_above_floor);

/* For a time, which swings with the machine. It fails at half as much again as its target. */
const char *judge_time(double time, double most);

/* For one speed over another from the same run. It fails a tenth short of its target. */
const char *judge_speed_ratio(double ratio, double least);

/* Prints the tally. Returns false if the run has failed. */
bool print_verdict(void);

#endif
