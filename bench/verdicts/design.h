/* A subject whose growth is known by construction. The generator makes a design, and the subject
 * program reads it from the file that DESIGN names. */
#ifndef BENCH_VERDICTS_DESIGN_H
#define BENCH_VERDICTS_DESIGN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MOST_PARTS = 6,
    MOST_TRIGGER_BYTES = 6,
    /* The size at which a part's share of the cost is stated. */
    FULL_SIZE = 1 << 16
};

/* What a part has cost after k hits, but for its factor. */
typedef enum shape {
    ABSENT,
    /* Harmless. */
    LINEAR,
    SORT,      /* k log k, as a merge sort's comparisons */
    WINDOW,    /* each hit looks back at the last `limit` hits */
    DOUBLING,  /* all is copied whenever it has grown by `ratio`, as in a vector or a rehash */
    AMORTIZED, /* the carries of a binary counter */
    CAPPED,    /* k^2, but an input past `limit` bytes is refused at once */
    /* Slow. */
    POWER,       /* k^`exponent` */
    STAIRS,      /* the same, paid at once whenever k has grown by `ratio` */
    EXPONENTIAL, /* `ratio`^k, up to `limit` unless that is 0 */
    TWO_LOGS     /* k log^2 k */
} shape;

/* Where its work is done. The last three are out of the sight of blocks. */
typedef enum site {
    IN_A_LOOP,
    IN_A_SHARED_HELPER,
    IN_MEMMOVE,
    IN_SSCANF,
    ON_A_THREAD,
    IN_A_LIBRARY
} site;

/* What is a hit in a list. Hits count while they are in a row. */
typedef enum order {
    ANY_ITEM,
    EQUAL,
    RISING,
    FALLING,
    ZIGZAG,
    ORDERS
} order;

typedef struct part {
    shape shape;
    site site;
    double factor;
    double exponent;
    double ratio;
    double limit;
    /* Up to so many hits it costs nothing. Then it begins from 0, or jumps to its curve. */
    double threshold;
    bool jumps;

    order order;
    size_t trigger_len; /* 0 if every byte is a hit */
    uint8_t trigger[MOST_TRIGGER_BYTES];
    bool needs_a_run; /* of triggers with nothing between them */
} part;

typedef enum cost {
    BY_BLOCKS,
    BY_OWN_COUNT,
    BY_HEAP,
    BY_TIME
} cost;

/* What a subject with no parts reads instead. */
typedef enum format_kind {
    NO_FORMAT,
    KEYWORD, /* a construct that its sample lacks */
    LENGTH,  /* a header with the bytes that follow */
    COUNT,   /* or with how many records do */
    OFFSETS, /* each record has the position of the next */
    AMOUNT,  /* a number of steps to take */
    PRODUCT,
    REFERENCES,
    DEPTH,
    FORMAT_KINDS
} format_kind;

typedef struct format {
    format_kind kind;
    bool is_slow;  /* or else it has the same syntax, with a limit or a check */
    char word[16]; /* its keyword, or its magic bytes */
    bool compares_bytewise;
    size_t width; /* of a number, in bytes; 0 for digits */
    bool is_big_endian;
    size_t record; /* in bytes */
    double factor;
} format;

typedef struct design {
    cost cost;
    bool is_list;
    bool has_wide_items;
    bool only_counts; /* it adds its own count up, and does no work */
    double base;      /* steps for each item */
    part parts[MOST_PARTS];
    format format;
} design;

static inline bool is_slow(const part *self) {
    return self->shape >= POWER;
}

/* steps.c. In all, after so many hits in an input of this size. */
double steps_of(const part *self, double hits, double size);

#endif
