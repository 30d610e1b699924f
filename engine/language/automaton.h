/* A language's terms as a network of states. Small terms are copied to where they are used, so a
 * regular expression needs no calls, and is parsed in linear time. */
#ifndef QN_LANGUAGE_AUTOMATON_H
#define QN_LANGUAGE_AUTOMATON_H

#include "language/language.h"

typedef enum qn_state_kind {
    QN_STATE_TERM, /* a set, an anchor, or a replaced rule */
    QN_STATE_FORK,
    QN_STATE_CALL,
    QN_STATE_RETURN
} qn_state_kind;

enum {
    /* As the next byte. */
    QN_END_OF_TEXT = 256
};

struct qn_state {
    qn_state_kind kind;
    uint32_t next;
    uint32_t other; /* a fork's second way, the entry that is called, or the term */
    uint64_t ahead[QN_END_OF_TEXT / 64 + 1]; /* the bytes that may come next */
};

static inline bool qn_may_come(const qn_state *state, uint32_t byte) {
    return (state->ahead[byte / 64] >> byte % 64 & 1) != 0;
}

#endif
