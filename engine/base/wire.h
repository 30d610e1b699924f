/* Data as bytes, for another process of the same program. One function serves a type both ways: it
 * passes each member to the wire, which copies it out or in. What is read is never trusted to be
 * whole, since the writer may have been killed or corrupted. */
#ifndef QN_BASE_WIRE_H
#define QN_BASE_WIRE_H

#include "base/text.h"

/* All zeros is ready for writing. */
typedef struct qn_wire {
    qn_text bytes;
    bool is_reading;
    bool is_broken; /* it ran out, or held nonsense; from then on it reads zeros */
    size_t at;
} qn_wire;

static inline void qn_wire_begin_writing(qn_wire *wire) {
    *wire = (qn_wire){.bytes = wire->bytes};
    wire->bytes.len = 0;
}

static inline void qn_wire_begin_reading(qn_wire *wire) {
    *wire = (qn_wire){.bytes = wire->bytes, .is_reading = true};
}

void qn_wire_bytes(qn_wire *wire, void *data, size_t len);
/* For a scalar, or a struct with no padding and no pointers. */
#define QN_WIRE(wire, lvalue) qn_wire_bytes(wire, &(lvalue), sizeof(lvalue))

/* Passes the count of some items that follow, each of at least `item_bytes`, and returns it. */
size_t qn_wire_count(qn_wire *wire, size_t count, size_t item_bytes);

/* Passes a vector's length. When reading, its items are then zeros, to be passed one by one. */
#define QN_WIRE_LEN(wire, vec)                                      \
    do {                                                            \
        (vec)->len = qn_wire_count(wire, (vec)->len, 1);            \
        if ((wire)->is_reading) {                                   \
            QN_RESERVE(vec, (vec)->len);                            \
            memset((vec)->items, 0, (vec)->len *QN_ITEM_SIZE(vec)); \
        }                                                           \
    } while (0)

/* Passes a whole vector of what QN_WIRE takes. */
#define QN_WIRE_VEC(wire, vec)                                                    \
    do {                                                                          \
        const size_t passed = qn_wire_count(wire, (vec)->len, QN_ITEM_SIZE(vec)); \
        if ((wire)->is_reading) {                                                 \
            QN_RESERVE(vec, passed);                                              \
            (vec)->len = passed;                                                  \
        }                                                                         \
        qn_wire_bytes(wire, (vec)->items, passed *QN_ITEM_SIZE(vec));             \
    } while (0)

void qn_wire_flag(qn_wire *wire, bool *flag);
void qn_wire_text(qn_wire *wire, qn_text *text);
/* A string in an array of `size` bytes. */
void qn_wire_chars(qn_wire *wire, char *chars, size_t size);

#endif
