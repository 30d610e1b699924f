/* What code calls if it is compiled with -fsanitize=thread, and linked without that: each access to
 * memory is then a switch point. It is in the stubs too, for programs that have no scheduler. */
#include "platform/hooks/hooks.h"
#include "platform/hooks/sync.h"

#include <stdatomic.h>
#include <string.h>

#pragma weak qn_sync_
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define REACH(kind, address)                                                                   \
    (qn_sync_ != NULL ? (void)qn_sync_(&(qn_sync_call){.operation = (kind),                    \
                                                       .object = (void *)(address),            \
                                                       .caller = __builtin_return_address(0)}) \
                      : (void)0)

/* NOLINTBEGIN: the names and the types are the compilers' */
#define HOOK(type, name, ...) \
    QN_API_ __attribute__((weak)) QN_STANDS_IN type __tsan_##name(__VA_ARGS__)

#define ACCESS(name, ...)               \
    HOOK(void, name, __VA_ARGS__) {     \
        REACH(QN_SYNC_ACCESS, address); \
    }
#define ACCESSES(bytes)                          \
    ACCESS(read##bytes, void *address)           \
    ACCESS(write##bytes, void *address)          \
    ACCESS(unaligned_read##bytes, void *address) \
    ACCESS(unaligned_write##bytes, void *address)

#define UPDATE(bits, name, updated)                                                             \
    HOOK(u##bits, atomic##bits##_##name, volatile u##bits *address, u##bits value, int order) { \
        REACH(QN_SYNC_ATOMIC, address);                                                         \
        u##bits old = load##bits(address);                                                      \
        while (!swap##bits(address, &old, (u##bits)(updated))) {                                \
        }                                                                                       \
        return old;                                                                             \
    }
#define COMPARE(bits, name)                                                                       \
    HOOK(int, atomic##bits##_##name, volatile u##bits *address, u##bits *expected, u##bits value, \
         int order, int failure_order) {                                                          \
        REACH(QN_SYNC_ATOMIC, address);                                                           \
        return swap##bits(address, expected, value);                                              \
    }
#define ATOMICS(bits)                                                                \
    HOOK(u##bits, atomic##bits##_load, const volatile u##bits *address, int order) { \
        REACH(QN_SYNC_ATOMIC, address);                                              \
        return load##bits(address);                                                  \
    }                                                                                \
    HOOK(u##bits, atomic##bits##_compare_exchange_val, volatile u##bits *address,    \
         u##bits expected, u##bits value, int order, int failure_order) {            \
        REACH(QN_SYNC_ATOMIC, address);                                              \
        swap##bits(address, &expected, value);                                       \
        return expected;                                                             \
    }                                                                                \
    COMPARE(bits, compare_exchange_strong)                                           \
    COMPARE(bits, compare_exchange_weak)                                             \
    UPDATE(bits, store, value)                                                       \
    UPDATE(bits, exchange, value)                                                    \
    UPDATE(bits, fetch_add, old + value)                                             \
    UPDATE(bits, fetch_sub, old - value)                                             \
    UPDATE(bits, fetch_and, (old & value))                                           \
    UPDATE(bits, fetch_or, old | value)                                              \
    UPDATE(bits, fetch_xor, old ^ value)                                             \
    UPDATE(bits, fetch_nand, ~(old & value))

#define NATIVE(bits)                                                                          \
    typedef uint##bits##_t u##bits;                                                           \
    QN_STANDS_IN static u##bits load##bits(const volatile u##bits *address) {                 \
        return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                    \
    }                                                                                         \
    QN_STANDS_IN static bool swap##bits(volatile u##bits *address, u##bits *expected,         \
                                        u##bits value) {                                      \
        return __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST, \
                                           __ATOMIC_SEQ_CST);                                 \
    }                                                                                         \
    ATOMICS(bits)

/* The compilers' own would need libatomic, so these take a lock. */
__extension__ typedef unsigned __int128 u128;
static atomic_flag wide_lock = ATOMIC_FLAG_INIT;

QN_STANDS_IN static u128 load128(const volatile u128 *address) {
    while (atomic_flag_test_and_set(&wide_lock)) {
    }
    const u128 value = *address;
    atomic_flag_clear(&wide_lock);
    return value;
}

QN_STANDS_IN static bool swap128(volatile u128 *address, u128 *expected, u128 value) {
    while (atomic_flag_test_and_set(&wide_lock)) {
    }
    const u128 old = *address;
    const bool is_same = old == *expected;
    *(is_same ? address : expected) = is_same ? value : old;
    atomic_flag_clear(&wide_lock);
    return is_same;
}

/* clang-format off */
NATIVE(8) NATIVE(16) NATIVE(32) NATIVE(64) ATOMICS(128)
ACCESSES(1) ACCESSES(2) ACCESSES(4) ACCESSES(8) ACCESSES(16)
ACCESS(read_range, void *address, size_t len)
ACCESS(write_range, void *address, size_t len)
ACCESS(vptr_read, void *address)
ACCESS(vptr_update, void *address, void *value)

HOOK(void, init, void) {}
HOOK(void, func_entry, void *caller) {}
HOOK(void, func_exit, void) {}
HOOK(void, ignore_thread_begin, void) {}
HOOK(void, ignore_thread_end, void) {}
HOOK(void, atomic_thread_fence, int order) { atomic_thread_fence(memory_order_seq_cst); }
HOOK(void, atomic_signal_fence, int order) {}
HOOK(void *, memcpy, void *to, const void *from, size_t len) { return memcpy(to, from, len); }
HOOK(void *, memmove, void *to, const void *from, size_t len) { return memmove(to, from, len); }
HOOK(void *, memset, void *to, int byte, size_t len) { return memset(to, byte, len); }
/* clang-format on */
/* NOLINTEND: the names and the types are the compilers' */
