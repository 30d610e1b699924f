/* The whole of the libraries quench::stubs and quench::shared_stubs: what code that counts its
 * blocks calls in a program that has no Quench. In one that has, Quench's own hooks come first. */
#include "platform/hooks/counters.h"

/* NOLINTBEGIN: the names and the types are the compilers' */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define STUB(name, ...)                                                                    \
    QN_API_ QN_NOT_TRACED __attribute__((weak)) void __sanitizer_cov_##name(__VA_ARGS__) { \
    }

STUB(trace_pc, void)
STUB(trace_cmp1, uint8_t a, uint8_t b)
STUB(trace_cmp2, uint16_t a, uint16_t b)
STUB(trace_cmp4, uint32_t a, uint32_t b)
STUB(trace_cmp8, uint64_t a, uint64_t b)
STUB(trace_const_cmp1, uint8_t a, uint8_t b)
STUB(trace_const_cmp2, uint16_t a, uint16_t b)
STUB(trace_const_cmp4, uint32_t a, uint32_t b)
STUB(trace_const_cmp8, uint64_t a, uint64_t b)
STUB(trace_cmpf, float a, float b)
STUB(trace_cmpd, double a, double b)
STUB(trace_switch, uint64_t value, void *cases)
/* NOLINTEND: the names and the types are the compilers' */
