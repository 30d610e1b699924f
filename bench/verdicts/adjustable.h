/* Makes each of engine/growth/limits.h's thresholds a variable that the environment can set, to
 * switch a mechanism off and see what it earns. docs/growth-internals.md has the commands. */
#define QN_LIMIT(name, value)                                        \
    char *getenv(const char *);                                      \
    double strtod(const char *, char **);                            \
    static double name = (value);                                    \
    __attribute__((constructor)) static void adjust_##name(void) {   \
        name = getenv(#name) != 0 ? strtod(getenv(#name), 0) : name; \
    }                                                                \
    extern int qn_adjustable
