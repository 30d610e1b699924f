#include "archive/front.h"

#include <math.h>

bool qn_front_scores(qn_front *front, const qn_outcome *outcome, double scores[QN_MOST_AXES]) {
    if (front->axes.len == 0 && outcome->targets.len > 1 && outcome->targets.len <= QN_MOST_AXES) {
        for (const qn_target *each = outcome->targets.items; each < QN_END(&outcome->targets);
             each++) {
            *QN_PUSH(&front->axes) = (qn_axis){.minimized = each->minimized};
            qn_text_add(&QN_LAST(&front->axes)->label, qn_label_of(outcome, each));
        }
    }
    bool has_all = front->axes.len > 0;
    for (size_t i = 0; i < QN_MOST_AXES; i++) {
        scores[i] = i < front->axes.len
                        ? qn_outcome_score(outcome, qn_target_id(front->axes.items[i].label.items))
                        : 0;
        has_all &= isfinite(scores[i]);
    }
    return has_all;
}

static bool is_as_good(const double *scores, const double *others) {
    bool is = true;
    for (size_t i = 0; i < QN_MOST_AXES; i++) {
        is &= scores[i] >= others[i];
    }
    return is;
}

bool qn_front_would_move(const qn_front *front, const double scores[QN_MOST_AXES]) {
    for (const qn_front_point *held = front->points.items; held < QN_END(&front->points); held++) {
        if (is_as_good(held->scores, scores)) {
            return false;
        }
    }
    return true;
}

static void drop(qn_front *front, size_t place) {
    qn_tree_release(&front->points.items[place].tree);
    front->points.items[place] = front->points.items[--front->points.len];
}

/* The point with the least room round it, by its neighbors on each axis. Those at the ends have
 * endless room. */
static size_t most_crowded(const qn_front *front) {
    const qn_front_point *points = front->points.items;
    size_t chosen = 0;
    double least_room = INFINITY;
    for (size_t i = 0; i < front->points.len; i++) {
        double room = 0;
        for (size_t axis = 0; axis < front->axes.len && room < least_room; axis++) {
            const double own = points[i].scores[axis];
            double ends[2] = {own, own};
            double beside[2] = {-INFINITY, INFINITY};
            for (size_t other = 0; other < front->points.len; other++) {
                const double score = points[other].scores[axis];
                const bool is_above = score > own || (score == own && other > i);
                ends[is_above] = is_above ? QN_MAX(ends[1], score) : QN_MIN(ends[0], score);
                if (other != i) {
                    beside[is_above] =
                        is_above ? QN_MIN(beside[1], score) : QN_MAX(beside[0], score);
                }
            }
            room += ends[1] > ends[0] ? (beside[1] - beside[0]) / (ends[1] - ends[0]) : 0;
        }
        chosen = room < least_room ? i : chosen;
        least_room = fmin(room, least_room);
    }
    return chosen;
}

bool qn_front_offer(qn_front *front, const double scores[QN_MOST_AXES], uint64_t step,
                    const qn_tree *tree) {
    for (qn_front_point *held = front->points.items; held < QN_END(&front->points); held++) {
        if (is_as_good(held->scores, scores)) {
            if (is_as_good(scores, held->scores) &&
                qn_tree_choices(tree) <= qn_tree_choices(&held->tree)) {
                qn_tree_copy(&held->tree, tree);
            }
            return false;
        }
    }
    for (size_t i = front->points.len; i-- > 0;) {
        if (is_as_good(scores, front->points.items[i].scores)) {
            drop(front, i);
        }
    }
    qn_front_point *added = QN_PUSH(&front->points);
    *added = (qn_front_point){.step = step};
    memcpy(added->scores, scores, sizeof added->scores);
    qn_tree_copy(&added->tree, tree);
    if (front->points.len <= QN_MOST_FRONT_POINTS) {
        return true;
    }
    const size_t crowded = most_crowded(front);
    drop(front, crowded);
    return crowded < QN_MOST_FRONT_POINTS;
}

void qn_front_merge(qn_front *all, qn_front *later, uint64_t steps_before) {
    if (all->axes.len == 0) {
        QN_SWAP(&all->axes, &later->axes);
    }
    for (const qn_front_point *each = later->points.items; each < QN_END(&later->points); each++) {
        qn_front_offer(all, each->scores, each->step + steps_before, &each->tree);
    }
    qn_front_release(later);
}

static int compare_points(const void *a, const void *b) {
    const double *first = ((const qn_front_point *)a)->scores;
    const double *second = ((const qn_front_point *)b)->scores;
    const size_t axis = first[0] == second[0];
    return (first[axis] < second[axis]) - (first[axis] > second[axis]);
}

void qn_front_sort(qn_front *front) {
    if (front->points.len > 0) {
        qsort(front->points.items, front->points.len, QN_ITEM_SIZE(&front->points), compare_points);
    }
}

void qn_wire_front(qn_wire *wire, qn_front *front) {
    QN_WIRE_LEN(wire, &front->axes);
    wire->is_broken |= front->axes.len > QN_MOST_AXES;
    for (size_t i = 0; i < front->axes.len; i++) {
        qn_wire_text(wire, &front->axes.items[i].label);
        qn_wire_flag(wire, &front->axes.items[i].minimized);
    }
    QN_WIRE_LEN(wire, &front->points);
    for (size_t i = 0; i < front->points.len; i++) {
        QN_WIRE(wire, front->points.items[i].scores);
        QN_WIRE(wire, front->points.items[i].step);
        qn_wire_tree(wire, &front->points.items[i].tree);
    }
}

void qn_front_release(qn_front *front) {
    while (front->points.len > 0) {
        drop(front, 0);
    }
    for (size_t i = 0; i < front->axes.len; i++) {
        QN_RELEASE(&front->axes.items[i].label);
    }
    QN_RELEASE(&front->points);
    QN_RELEASE(&front->axes);
}
