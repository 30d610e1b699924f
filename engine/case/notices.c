#include "case/notices.h"

#include "platform/pages.h"

#include <pthread.h>

enum {
    SETS = 1 << 21
};

static struct {
    atomic_uint made;
    qn_notices sets[SETS];
} * common;

static void map_sets(void) {
    common = qn_pages_map(sizeof *common, true);
}

qn_notices *qn_notices_new(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, map_sets);
    if (common == NULL) {
        return NULL;
    }
    qn_notices *notices = &common->sets[common->made++ % SETS];
    *notices = 0;
    return notices;
}
