/* Running the peers, each of which is a program that prints numbers. */
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include <stddef.h>

/* The interpreter that has Hypothesis is /usr/bin/python3, unless $PYTHON names another. */
#define PYTHON(script) "\"${PYTHON:-/usr/bin/python3}\" -B \"$PEER_SOURCES/" script "\" "
#define HYPOTHESIS PYTHON("with_hypothesis.py")

/* Runs a shell command in the folder of the built peers, and reads `count` numbers from it. If it
 * gives fewer, the benchmarks end. */
void read_peer(double *numbers, size_t count, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

void print_peer_versions(void);

#endif
