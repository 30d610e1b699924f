/* The sanitizers' functions. Each is NULL unless the program has its sanitizer, whichever way this
 * library was built. */
#ifndef QN_PLATFORM_SANITIZERS_H
#define QN_PLATFORM_SANITIZERS_H

#include <stddef.h>

#define QN_WEAK __attribute__((weak))

/* NOLINTBEGIN(bugprone-reserved-identifier) */
QN_WEAK void __asan_poison_memory_region(void *at, size_t size);
QN_WEAK void __asan_unpoison_memory_region(void *at, size_t size);

QN_WEAK const char *__asan_get_report_description(void);
QN_WEAK void *__asan_get_report_pc(void);
QN_WEAK int __asan_get_report_access_type(void);
QN_WEAK size_t __asan_get_report_access_size(void);
QN_WEAK void __asan_report_load1(void *address);

QN_WEAK void __tsan_acquire(void *address);

QN_WEAK void __ubsan_get_current_report_data(const char **kind, const char **message,
                                             const char **file, unsigned *line, unsigned *column,
                                             char **address);

/* While this is set, ASan keeps local variables off the stack. */
QN_WEAK extern int __asan_option_detect_stack_use_after_return;

QN_WEAK void __msan_scoped_disable_interceptor_checks(void);

QN_WEAK int __lsan_do_recoverable_leak_check(void);
QN_WEAK void __lsan_ignore_object(const void *block);

QN_WEAK void __sanitizer_set_death_callback(void (*callback)(void));

QN_WEAK size_t __sanitizer_get_current_allocated_bytes(void);
QN_WEAK int __sanitizer_get_ownership(const volatile void *block);
QN_WEAK size_t __sanitizer_get_allocated_size(const volatile void *block);
QN_WEAK int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void *block,
                                                                        size_t size),
                                                      void (*on_free)(const volatile void *block));
/* NOLINTEND(bugprone-reserved-identifier) */

#endif
