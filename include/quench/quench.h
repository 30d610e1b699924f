/* Quench: targeted property-based testing for C. This header includes all the others but
 * cmocka.h, cxx.h and gtest.h. */
#ifndef QUENCH_QUENCH_H
#define QUENCH_QUENCH_H

#include <quench/allocation.h>
#include <quench/annealing.h>
#include <quench/case.h>
#include <quench/checks.h>
#include <quench/custom.h>
#include <quench/describe.h>
#include <quench/draw.h>
#include <quench/function.h>
#include <quench/gen.h>
#include <quench/graph.h>
#include <quench/label.h>
#include <quench/language.h>
#include <quench/machine.h>
#include <quench/meter.h>
#include <quench/options.h>
#include <quench/program.h>
#include <quench/property.h>
#include <quench/registry.h>
#include <quench/run.h>
#include <quench/sample.h>
#include <quench/steer.h>
#include <quench/strategy.h>
#include <quench/target.h>
#include <quench/threads.h>
#include <quench/verdict.h>

#endif
