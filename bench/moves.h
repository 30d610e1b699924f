/* The moves by family, as docs/search.md has them. Each name is a key of the config's `moves`. */
#ifndef BENCH_MOVES_H
#define BENCH_MOVES_H

#include <stddef.h>

enum {
    MOST_MOVES_IN_FAMILY = 15
};

typedef struct move_family {
    const char *name;
    const char *moves[MOST_MOVES_IN_FAMILY + 1]; /* ends with NULL */
} move_family;

static const move_family move_families[] = {
    {"values",
     {"step", "redraw", "bound", "magnify", "copy", "pair", "rename", "drift", "flip", "slide"}},
    {"order", {"swap", "rotate", "reverse", "sort", "deal"}},
    {"items",
     {"insert", "delete", "clone", "shift", "twin", "analogy", "borrow", "sift", "echo", "stride"}},
    {"patterns", {"repeat", "ramp", "line", "mirror", "pump", "phase", "recur", "unfold"}},
    {"graphs", {"link", "rewire", "contract", "relabel", "reorder", "weave"}},
    {"spans", {"refill", "branch", "graft", "nest", "sprout", "recolor"}},
    {"yours", {"neighbor"}},
};

#endif
