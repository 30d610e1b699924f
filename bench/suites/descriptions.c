/* How long `list` takes to enumerate descriptions. */
#include "harness.h"
#include "suites.h"

#include <stdio.h>

#define TEN(F, p) \
    F(p##0), F(p##1), F(p##2), F(p##3), F(p##4), F(p##5), F(p##6), F(p##7), F(p##8), F(p##9)
#define FORTY(F) TEN(F, a), TEN(F, b), TEN(F, c), TEN(F, d)
#define ITSELF(name) name
#define FLAG(name) QN_FIELD(flags, name, qn_bool())
#define TEXT(...) #__VA_ARGS__
#define EXPANDED_TEXT(...) TEXT(__VA_ARGS__)
#define ONE_OF(...) "exactly_one(" EXPANDED_TEXT(__VA_ARGS__) ");"

typedef struct flags {
    bool FORTY(ITSELF);
    int digit;
} flags;

static void describe(void *description, const void *value, void *user) {
    (void)user;
    *(flags *)description = *(const flags *)value;
}

QN_GEN(attributes, QN_STRUCT(flags, FORTY(FLAG),
                             QN_FIELD(flags, digit,
                                      QN_ENUM("0", "1", "2", "3", "4", "5", "6", "7", "8", "9"))));
QN_GEN(described, qn_with_description(attributes(), attributes(), describe, NULL, NULL, NULL));

QN_FORALL_DESCRIBED(forty, .described = described, .where = ONE_OF(FORTY(ITSELF)) "digit = 0") {
    QN_DRAW(flags, value, described());
}

QN_FORALL_DESCRIBED(hundred_thousand, .described = described,
                    .where = ONE_OF(TEN(ITSELF, a)) ONE_OF(TEN(ITSELF, b)) ONE_OF(TEN(ITSELF, c))
                        ONE_OF(TEN(ITSELF, d))) {
    QN_DRAW(flags, value, described());
}

static void time_listing(const char *name, const char *what, double most_seconds) {
    double times[3];
    for (size_t round = 0; round < COUNT(times); round++) {
        const double start = seconds_now();
        run_quietly("list", "--filter", name, "--max-descriptions", "100000", NULL);
        times[round] = seconds_now() - start;
    }
    const double seconds = median_of(times, COUNT(times));
    printf("%-52s %6.3f s; target %g: %s\n", what, seconds, most_seconds,
           judge_time(seconds, most_seconds));
}

void descriptions_suite(void) {
    time_listing("forty", "40 booleans, of which exactly one holds", 0.01);
    time_listing("hundred_thousand", "100,000 descriptions of 41 attributes, under 4 rules", 1.5);
}
