/* TEMPORARY */
#include <stdlib.h>
#define TUNE(name, d)                            \
    (__extension__({                             \
        static double v_;                        \
        static int i_;                           \
        if (!i_) {                               \
            const char *e_ = getenv("T_" #name); \
            v_ = e_ ? atof(e_) : (d);            \
            i_ = 1;                              \
        }                                        \
        v_;                                      \
    }))
