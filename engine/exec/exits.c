#include "exec/exits.h"

#include "case/running.h"
#include "platform/system.h"

#include <stdio.h>
#include <unistd.h>

static atomic_uint catchers;
static _Atomic pid_t catching_process;
static atomic_bool has_handlers;

static void add_handlers(void);

static void catch_exit(int status, const char *call) {
    if (catchers == 0 || getpid() != catching_process) {
        return;
    }
    if (qn_current == NULL) {
        (void)fprintf(stderr, "quench: another thread called %s while a property ran\n", call);
        (void)fflush(NULL);
        _exit(status != EXIT_SUCCESS ? status : EXIT_FAILURE);
    }
    add_handlers(); /* each is called only once */
    qn_verdict failure;
    qn_verdict_fail(&failure, QN_CAUSE_EXIT, (uint64_t)status, "called %s", call);
    qn_catch_leaving(&failure);
}

static void on_exit_call(int status, void *unused) {
    (void)unused;
    char call[32];
    (void)snprintf(call, sizeof call, status != QN_UNTOLD_EXIT ? "exit(%d)" : "exit", status);
    catch_exit(status != QN_UNTOLD_EXIT ? status : EXIT_FAILURE, call);
}

static void on_quick_exit(void) {
    catch_exit(EXIT_SUCCESS, "quick_exit");
}

static void add_handlers(void) {
    qn_on_exit(on_exit_call);
    (void)at_quick_exit(on_quick_exit);
}

void qn_exits_catch(void) {
    catching_process = getpid();
    catchers++;
    if (!atomic_exchange(&has_handlers, true)) {
        add_handlers();
    }
}

void qn_exits_release(void) {
    catchers--;
}
