/* The figures that a result can hold besides its verdict and its cases. They are as the reports
 * show them, so a result that is read back from JSON has them whole. NaN is a figure that is
 * missing. */
#ifndef QN_RUN_FIGURES_H
#define QN_RUN_FIGURES_H

#include "base/text.h"
#include "choice/tree.h"

typedef QN_VEC(double) qn_numbers;

/* How one search went, at the same steps. */
typedef struct qn_course {
    qn_numbers steps;
    qn_numbers utilities;
    qn_numbers bests;
    qn_numbers temperatures;
} qn_course;

/* Costs at rising sizes, and the class that fits them. */
typedef struct qn_cost_curve {
    qn_text growth; /* the name of the class, or "inconclusive" */
    qn_text doubt;  /* why it is inconclusive */
    double exponent;
    double interval[2];
    double base; /* of an exponential */
    qn_numbers costs;
    qn_numbers fitted;
} qn_cost_curve;

enum {
    QN_MOST_OTHER_WAYS = 2
};

/* Another pattern of a family's cause, which runs other code in each turn. */
typedef struct qn_way {
    qn_text pattern;
    qn_text path;
} qn_way;

/* The lines round a place in the source, as they were when it was found. */
typedef struct qn_listing {
    qn_texts lines;
    uint64_t first_line;
    uint64_t line; /* the place's own */
} qn_listing;

/* Inputs of one pattern, whose cost grows too fast. */
typedef struct qn_slow_family {
    qn_text growth;  /* the name of its class */
    double exponent; /* NaN if it is past all powers */
    qn_text pattern; /* for people */
    qn_text label;
    qn_text place;
    qn_text source; /* the path of that place's file */
    qn_listing listing;
    qn_texts callers;
    double second_size; /* at which a member is expected to take a second */
    uint64_t
        least_n; /* where n is a number in a short input, the least that passed a limit; or 0 */
    bool passes_memory; /* that limit, or else a second's work */
    bool is_in_bytes;
    bool is_instrumented; /* that time is of a build that counts blocks */
    bool is_by_clock;     /* the counts do not show it */
    bool is_accepted;
    qn_text why;        /* it is accepted */
    uint64_t held_back; /* the other patterns that its acceptance covered */
    qn_numbers sizes;
    qn_numbers costs;  /* that grow too fast: the label's, or one block's runs */
    qn_numbers totals; /* the label's */
    qn_text allowed;   /* the name of the class */
    double ordinary;   /* the label's cost, or the clock's, for each item of an ordinary input */
    qn_text path;
    qn_text command; /* that repeats it */
    QN_VEC(qn_way) ways;
    qn_texts files; /* of `--from` that have its cause */

    qn_tree member; /* the largest that was measured, for its plain file */
} qn_slow_family;

typedef QN_VEC(qn_slow_family) qn_slow_families;

/* The files of `--from` that are of no family. */
typedef enum qn_pile {
    QN_PILE_UNEXPLAINED,
    QN_PILE_ENDLESS,
    QN_PILE_FAILING,
    QN_PILE_LARGE,
    QN_PILE_QUICK,
    QN_PILES
} qn_pile;

typedef struct qn_growth_figures {
    qn_slow_families families;
    qn_texts piles[QN_PILES];
    uint64_t patterns; /* that were tried */
    qn_numbers sizes;  /* of the ladder; there may have been none */
    qn_cost_curve typical;
    qn_cost_curve worst;
    qn_text ending; /* why the sizes end where they do */
} qn_growth_figures;

/* One thing that differs between two versions. */
typedef struct qn_change {
    qn_text kind;    /* slower, new family, worse family, new work, faster or fixed */
    qn_text summary; /* what the new version does, such as "costs at least 2.6 times as much" */
    bool fails;
    double harm;      /* a ratio; INFINITY for a family */
    qn_text input;    /* for people: a pattern, or the start of a text */
    double size;      /* in bytes, at which it has these costs */
    double costs[2];  /* old and new */
    double ratios[2]; /* by time, the interval of their ratio */
    qn_text place;
    qn_text source;
    qn_listing listing;
    qn_texts callers;
    qn_text path;
    qn_text command; /* that repeats it */
} qn_change;

typedef QN_VEC(qn_change) qn_changes;

typedef struct qn_comparison_figures {
    qn_text cost;
    uint64_t patterns;
    qn_changes changes;
} qn_comparison_figures;

/* An input that a baseline keeps, to be replayed against its own cost. */
typedef struct qn_kept_input {
    qn_text what;  /* for people */
    qn_text label; /* of the target that its cost is */
    bool is_worst; /* the search's, for that label; or else a sample */
    bool minimized;
    double cost;
    double spread; /* of one reading; NaN if it is not known */
    qn_text file;  /* its case, as that would be saved */
} qn_kept_input;

#define QN_EARLIER_WORST "the earlier worst input"

typedef QN_VEC(qn_kept_input) qn_kept_inputs;

typedef struct qn_costed_case {
    uint64_t size;
    uint64_t choices;
    double cost;
} qn_costed_case;

/* One figure beside an earlier run's. */
typedef struct qn_comparison {
    char what[160];
    double before;
    double now;
    bool is_regression;
} qn_comparison;

typedef struct qn_bench_figures {
    QN_VEC(qn_costed_case) cases; /* the random ones */
    /* Of those. The best is the one furthest from the search's goal. */
    double best;
    double median;
    double mean;
    double worst;
    double found;          /* by the search */
    double rival;          /* the worst of as many random cases as that had steps */
    qn_kept_inputs inputs; /* the first is the search's worst */
    QN_VEC(qn_comparison) comparisons;
} qn_bench_figures;

/* How one configuration did in the tuner's race. */
typedef struct qn_standing {
    qn_text settings;
    bool is_default;
    double mean;   /* utility, of the searches that did not find what was looked for */
    double margin; /* of its 95% interval */
    double mean_step;
    uint64_t seeds;
    uint64_t breaks;
} qn_standing;

typedef struct qn_tuning_figures {
    QN_VEC(qn_standing) ranking;
    uint64_t searches;
    /* The leader against the default, on fresh seeds. */
    uint64_t fresh_seeds;
    uint64_t wins;
    uint64_t losses;
    bool beats_default;
    qn_text verdict;
    qn_text config; /* the winner's settings, as the lines of its entry in a config */
} qn_tuning_figures;

/* Those that are not accepted first, then the highest class, then the soonest to take a second. */
void qn_sort_families(qn_slow_families *families);
/* The same, but a cause that was found at two classes is listed once, with the lower as another way
 * in. */
void qn_rank_families(qn_slow_families *families);
/* Moves in those of the others whose causes are new, and sorts them. */
void qn_families_absorb(qn_slow_families *families, qn_slow_families *others);

/* Those that fail first, and then the most harmful. */
void qn_sort_changes(qn_changes *changes);

/* Reads the lines round a place, if it has a line and its file is there. */
void qn_read_listing(qn_listing *listing, const qn_text *source, const qn_text *place);

void qn_change_release(qn_change *change);
void qn_course_release(qn_course *course);
void qn_cost_curve_release(qn_cost_curve *curve);
void qn_family_release(qn_slow_family *family);
void qn_families_release(qn_slow_families *families);
/* These take NULL too. */
void qn_growth_figures_free(qn_growth_figures *figures);
void qn_comparison_figures_free(qn_comparison_figures *figures);
void qn_bench_figures_free(qn_bench_figures *figures);
void qn_tuning_figures_free(qn_tuning_figures *figures);

#endif
