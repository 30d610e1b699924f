/* Small services that POSIX lacks. system.c has them for Linux. */
#ifndef QN_PLATFORM_SYSTEM_H
#define QN_PLATFORM_SYSTEM_H

#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* Has this process's whole group killed when its parent dies, however that happens. `lifeline` is
 * the reading end of a pipe whose writing end the parent holds. */
void qn_die_with_parent(pid_t parent, int lifeline);

/* Gives a descriptor a number that code which closes "all" descriptors seldom gets to. */
int qn_put_out_of_reach(int descriptor);

/* Of this process. */
unsigned qn_thread_count(void);

/* How long a process's first thread has been ready to run but had no core; 0 if it cannot be told.
 */
double qn_core_wait_ms(pid_t process);

/* The resident memory of a process, or 0 if it cannot be told. */
uint64_t qn_resident_bytes(pid_t process);
/* The same, but each page is divided among the processes that have it. */
uint64_t qn_share_of_resident_bytes(pid_t process);
bool qn_have_same_memory(pid_t a, pid_t b);
/* For this process and its children, any of which may ask for core dumps again. */
void qn_leave_no_core(void);
/* The most that this process has had. */
uint64_t qn_peak_resident_bytes(void);

/* A file with no name, or -1. */
int qn_memory_file(void);

/* A file in a folder that has no name until it is given one, or -1 if the file system has none. */
int qn_open_unnamed_file(const char *folder);
bool qn_name_file(int descriptor, const char *path);

/* Waits until no other open descriptor of this file or folder has the lock. Closing unlocks. */
void qn_lock_file(int descriptor);

/* 0 if the descriptor is no terminal. */
unsigned qn_terminal_columns(int descriptor);

/* Stands for the status of exit(), where libc does not tell it. */
#define QN_UNTOLD_EXIT INT_MIN

/* Has exit() call a function with its status, before those that were registered earlier. */
void qn_on_exit(void (*handler)(int status, void *unused));

/* Whether a fault's address is the one that was accessed. */
bool qn_fault_has_address(const siginfo_t *fault);

/* Zeroes memory even if nothing reads it afterwards. */
void qn_wipe(char *bytes, size_t len);

/* That this process may run on. */
unsigned qn_usable_cores(void);

/* Keeps this thread, and those that it starts, on its core, or lets it go again. Threads that take
 * turns switch many times as fast on one core. */
void qn_keep_on_this_core(bool keeps);

/* By a debugger, or strace. */
bool qn_is_traced(void);

/* On failure it leaves the bytes as they were. */
void qn_get_entropy(void *bytes, size_t len);

/* The address at which the program began. */
uintptr_t qn_entry_point(void);

#endif
