/* Every move: its name, and its odds before anything is learnt. The move itself is qn_move_NAME. */
#ifndef QN_MUTATE_MOVES_H
#define QN_MUTATE_MOVES_H

#define QN_EACH_MOVE(MOVE) \
    MOVE(step, 2)          \
    MOVE(redraw, 1.5)      \
    MOVE(bound, 1)         \
    MOVE(magnify, 1.5)     \
    MOVE(copy, 1)          \
    MOVE(pair, 1.3)        \
    MOVE(rename, 0.5)      \
    MOVE(swap, 0.6)        \
    MOVE(rotate, 0.6)      \
    MOVE(reverse, 0.6)     \
    MOVE(sort, 7.5)        \
    MOVE(deal, 0.65)       \
    MOVE(insert, 1.7)      \
    MOVE(delete, 5)        \
    MOVE(shift, 0.75)      \
    MOVE(clone, 1.1)       \
    MOVE(analogy, 6.3)     \
    MOVE(link, 6)          \
    MOVE(borrow, 2)        \
    MOVE(repeat, 1.6)      \
    MOVE(ramp, 24)         \
    MOVE(line, 7)          \
    MOVE(mirror, 0.6)      \
    MOVE(pump, 4)          \
    MOVE(phase, 8)         \
    MOVE(refill, 1)        \
    MOVE(branch, 2.6)      \
    MOVE(graft, 1)         \
    MOVE(nest, 1.1)        \
    MOVE(sprout, 4)        \
    MOVE(recolor, 2)       \
    MOVE(neighbor, 8)      \
    MOVE(twin, 6)          \
    MOVE(word, 8)          \
    MOVE(splice, 5)        \
    MOVE(operand, 25)      \
    MOVE(flip, 8)          \
    MOVE(fill, 12)         \
    MOVE(mark, 5)          \
    MOVE(vary, 2)          \
    MOVE(renew, 10)        \
    MOVE(echo, 4)          \
    MOVE(stride, 5)        \
    MOVE(recur, 1)         \
    MOVE(unfold, 1)        \
    MOVE(rewire, 4)        \
    MOVE(contract, 1)      \
    MOVE(relabel, 1)       \
    MOVE(reorder, 1)       \
    MOVE(weave, 4)         \
    MOVE(slide, 2)         \
    MOVE(drift, 1.9)       \
    MOVE(sift, 1.3)

#endif
