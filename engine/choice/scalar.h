/* Arithmetic on the values of nodes: bounds, distances, and which value is the simpler. */
#ifndef QN_CHOICE_SCALAR_H
#define QN_CHOICE_SCALAR_H

#include "choice/tree.h"

#include <math.h>

static inline qn_value qn_integer(int64_t integer) {
    return (qn_value){.integer = integer};
}

static inline qn_value qn_real(double real) {
    return (qn_value){.real = real};
}

/* Adds or takes away the bias of QN_SHAPE_BIASED. */
static inline int64_t qn_toggle_bias(int64_t value) {
    return value ^ INT64_MIN;
}

static inline uint64_t qn_distance(int64_t a, int64_t b) {
    return a < b ? (uint64_t)b - (uint64_t)a : (uint64_t)a - (uint64_t)b;
}

/* How many values an integer has, less one. */
static inline uint64_t qn_width(const qn_shape *shape) {
    return (uint64_t)shape->max.integer - (uint64_t)shape->min.integer;
}

static inline int64_t qn_wrapping_add(int64_t value, uint64_t amount) {
    return (int64_t)((uint64_t)value + amount);
}

static inline bool qn_in_bounds(const qn_shape *shape, int64_t value) {
    return (uint64_t)value - (uint64_t)shape->min.integer <= qn_width(shape);
}

static inline int64_t qn_clamp_integer(const qn_shape *shape, int64_t value) {
    const int64_t raised = QN_MAX(value, shape->min.integer);
    return QN_MIN(raised, shape->max.integer);
}

/* Within bounds, NaN becomes the lower one, and -0.0 becomes 0.0. Without, NaNs keep only their
 * signs. */
static inline double qn_clamp_real(const qn_shape *shape, double value) {
    if ((shape->flags & QN_SHAPE_ANY_REAL) != 0) {
        return isnan(value) ? copysign(NAN, value) : value;
    }
    const double raised = QN_MAX(value, shape->min.real);
    const double within = QN_MIN(raised, shape->max.real);
    return ((shape->flags & QN_SHAPE_SINGLE) != 0 ? (float)within : within) + 0.0;
}

static inline qn_value qn_clamp(const qn_shape *shape, qn_value value) {
    return shape->kind == QN_NODE_REAL ? qn_real(qn_clamp_real(shape, value.real))
                                       : qn_integer(qn_clamp_integer(shape, value.integer));
}

/* `value` moved up or down by `amount`, stopping at the bound. */
static inline int64_t qn_moved(const qn_shape *shape, int64_t value, uint64_t amount, bool up) {
    const uint64_t room = qn_distance(value, up ? shape->max.integer : shape->min.integer);
    const uint64_t step = QN_MIN(amount, room);
    return qn_wrapping_add(value, up ? step : 0 - step);
}

/* The same, wrapping round inside the bounds. */
static inline int64_t qn_wrapped(const qn_shape *shape, int64_t value, uint64_t amount, bool up) {
    const uint64_t width = qn_width(shape);
    if (amount > width) {
        amount %= width + 1;
    }
    const uint64_t room = qn_distance(value, up ? shape->max.integer : shape->min.integer);
    return amount <= room
               ? qn_moved(shape, value, amount, up)
               : qn_moved(shape, (up ? shape->min : shape->max).integer, amount - room - 1, up);
}

/* `value` + `to` - `from`. An integer wraps round; a real stops at the bound. */
static inline qn_value qn_offset(const qn_shape *shape, qn_value value, qn_value from,
                                 qn_value to) {
    if (shape->kind == QN_NODE_REAL) {
        return qn_real(qn_clamp_real(shape, value.real + (to.real - from.real)));
    }
    return qn_integer(qn_wrapped(shape, value.integer, qn_distance(from.integer, to.integer),
                                 to.integer > from.integer));
}

static inline double qn_difference(const qn_shape *shape, qn_value to, qn_value from) {
    if (shape->kind == QN_NODE_REAL) {
        return to.real - from.real;
    }
    const double distance = (double)qn_distance(to.integer, from.integer);
    return to.integer < from.integer ? -distance : distance;
}

/* `value` + `step`, rounded if it is an integer, and stopping at the bound. */
static inline qn_value qn_stepped(const qn_shape *shape, qn_value value, double step) {
    if (shape->kind == QN_NODE_REAL) {
        return qn_real(qn_clamp_real(shape, value.real + step));
    }
    const double amount = fabs(step) + 0.5;
    return qn_integer(qn_moved(shape, value.integer, (uint64_t)QN_MIN(amount, 0x1p63), step > 0));
}

static inline long double qn_number_of(const qn_shape *shape, qn_value value) {
    if (shape->kind == QN_NODE_REAL) {
        return value.real;
    }
    return (long double)value.integer + ((shape->flags & QN_SHAPE_BIASED) != 0 ? 0x1p63L : 0);
}

/* The reverse, as near as the value can be. It need not be within the bounds. */
static inline qn_value qn_value_of_number(const qn_shape *shape, long double number) {
    if (shape->kind == QN_NODE_REAL) {
        return qn_real((double)number);
    }
    const long double stored = number - ((shape->flags & QN_SHAPE_BIASED) != 0 ? 0x1p63L : 0);
    return qn_integer(stored >= 0x1p63L   ? INT64_MAX
                      : stored > -0x1p63L ? (int64_t)stored
                                          : INT64_MIN);
}

/* Zero, or the bound nearest to it. */
static inline qn_value qn_simplest(const qn_shape *shape) {
    if ((shape->flags & QN_SHAPE_CHARACTER) != 0) {
        return qn_integer('a');
    }
    return (shape->flags & QN_SHAPE_BIASED) != 0 ? shape->min : qn_clamp(shape, qn_integer(0));
}

static inline bool qn_is_single(const qn_shape *shape) {
    return (shape->flags & QN_SHAPE_SINGLE) != 0;
}

/* Whether a real's range is not meant as an interval, in which nearly all would be huge. */
static inline bool qn_spans_magnitudes(const qn_shape *shape) {
    return (shape->flags & QN_SHAPE_LOGARITHMIC) != 0 ||
           shape->max.real / 2 - shape->min.real / 2 > 0x1p64;
}

/* Whether a node is a value that can be changed by itself. */
static inline bool qn_is_variable(const qn_shape *shape) {
    return qn_is_scalar(shape) && shape->min.integer != shape->max.integer;
}

/* An integer that sorts as this value does. */
static inline int64_t qn_sort_key(const qn_shape *shape, qn_value value) {
    const bool reversed = shape->kind == QN_NODE_REAL && value.integer < 0;
    return reversed ? value.integer ^ INT64_MAX : value.integer;
}

#endif
