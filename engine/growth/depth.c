/* Patterns whose stack grows. A recursion for each item is linear, but a large input overflows the
 * stack, and that may be far past max_size. */
#include "growth/screen.h"

#include "growth/limits.h"
#include "platform/stack_depth.h"

#include <math.h>

enum {
    FIRST_PAINT = 1 << 15,
    /* Less may be the engine's own frames, or a buffer. */
    LEAST_DEPTH = 1 << 13,
    STEP = 4
};

/* Of the last member that it runs, or all that was painted if it went deeper; 0 if it did not pass.
 */
static double depth_of(qn_curves *curves, uint64_t n, size_t paint) {
    const uintptr_t bottom = qn_paint_stack(paint);
    return qn_measure(curves, n)
               ? (double)(bottom + paint - qn_deepest_write(bottom, bottom + paint))
               : 0;
}

uintptr_t qn_watch_depth(void) {
    const uintptr_t top = (uintptr_t)__builtin_frame_address(0);
    return top - qn_stack_end() > (size_t)STEP * FIRST_PAINT ? qn_paint_stack(FIRST_PAINT) : 0;
}

void qn_follow_depth(qn_screen *screen, uintptr_t watch) {
    qn_curves *curves = &screen->curves;
    if (watch == 0 || curves->count < 2 ||
        qn_deepest_write(watch, watch + FIRST_PAINT) + LEAST_DEPTH > watch + FIRST_PAINT) {
        return;
    }
    const qn_subject *subject = curves->subject;
    const double room = (double)(watch - qn_stack_end());
    const uint64_t most =
        qn_pattern_greatest(&subject->space, curves->pattern, subject->farthest_size);
    const qn_point *last = qn_last_point(curves);
    uint64_t n = qn_turns_for(curves, fmin(last->size, QN_MIDDLING_SIZE));
    double depth = n > 0 ? depth_of(curves, n, (size_t)fmin(16.0 * FIRST_PAINT, room / 2)) : 0;
    for (double gained = depth; n < most && gained / (double)n * (double)most > room &&
                                curves->outcome->work * STEP * STEP < qn_most_member_work;) {
        n = QN_MIN(n * STEP, most);
        const double deeper = depth_of(curves, n, (size_t)fmin(STEP * depth, room * 0.9));
        gained = deeper > fmin(1.5 * depth, room * 0.8) ? deeper : 0;
        depth = deeper;
    }
}
