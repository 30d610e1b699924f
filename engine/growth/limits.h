/* Every threshold of the hunt and the judge, with its reason. docs/growth-internals.md has what
 * each mechanism earns.
 *
 * Budgets are in *work*: nominal nanoseconds, reckoned from counts. So a seed repeats a counted run
 * on any machine, however busy. Where nothing is counted, work is the clock's time.
 *
 * An *excess* is an exponent beyond the bound's: n^2 has an excess of 1 over n. */
#ifndef QN_GROWTH_LIMITS_H
#define QN_GROWTH_LIMITS_H

/* bench/verdicts/adjustable.h replaces this, to switch mechanisms off. */
#ifndef QN_LIMIT
#define QN_LIMIT(name, value) __attribute__((unused)) static const double name = (value)
#endif

/* Sizes. */

enum {
    /* What max_size is unless it is given: a large input, on which a quadratic takes seconds. */
    QN_USUAL_MAX_SIZE = 1 << 16,
    /* A cost that is still unclear there is followed up to this, unless max_size was given. */
    QN_FARTHEST_SIZE = 1 << 20,
    /* Patterns are screened at so many turns, and twice that. Fewer would be mostly warm-up. */
    QN_SCREENED_TURNS = 24,
    /* A block has no linear term to hide a steep one, so a third as many will do. */
    QN_BLOCK_TURNS = 8,
    /* Past the small thresholds that most code has, and still light. */
    QN_MIDDLING_SIZE = 1024,
    /* By time they are screened at this size, and an eighth of it. It takes some microseconds. */
    QN_TIMED_SIZE = 3200
};

/* Windows and caches of up to so many entries are common, and are steep until they are full. */
QN_LIMIT(qn_largest_window, 4096);
/* The work for each turn of such a window, with a few blocks for each entry. */
QN_LIMIT(qn_window_work, 4e4);

/* Work. These are rough, and need only keep a budget within a few times of the time it names. */

QN_LIMIT(qn_work_per_case, 600);
QN_LIMIT(qn_work_per_choice, 10);
QN_LIMIT(qn_work_per_block, 4);
QN_LIMIT(qn_work_per_place, 30); /* for each block that runs at all */
/* Where no blocks are counted, a typical item is taken to cost this, in the property's own units.
 */
QN_LIMIT(qn_work_per_item, 40);
/* Counting is slow if a block takes so many times that, or a case this part of a light member. */
QN_LIMIT(qn_slow_counting, 10);
/* A fork, and a replay to learn what the case drew. */
QN_LIMIT(qn_work_per_death, 5e6);

/* The hunt's budget with the default steps, for texts. With the other stages it is ten seconds. */
QN_LIMIT(qn_hunt_work, 4e9);
/* By time, work is what the cases really take, and there is no check against the clock to pay for.
 */
QN_LIMIT(qn_timed_share, 1.7);
/* Other inputs have far fewer patterns that matter. */
QN_LIMIT(qn_share_for_lists, 0.6);
/* Each source of patterns gets its part of that by these weights, for as long as it has any. */
QN_LIMIT(qn_sweep_share, 1.5);     /* saved patterns; each symbol; and each part of each sample */
QN_LIMIT(qn_variants_share, 0.4);  /* other parts of the kept patterns, repeated */
QN_LIMIT(qn_numbers_share, 0.2);   /* guesses at the fields and the names in samples */
QN_LIMIT(qn_probes_share, 0.25);   /* texts that go on as the code expects */
QN_LIMIT(qn_pairs_share, 0.2);     /* each pair of symbols */
QN_LIMIT(qn_fresh_share, 0.15);    /* patterns composed at random */
QN_LIMIT(qn_edits_share, 0.5);     /* edits of the kept ones */
QN_LIMIT(qn_products_share, 0.3);  /* two of those, one after the other */
QN_LIMIT(qn_middling_share, 0.15); /* those run at a middling size */
QN_LIMIT(qn_large_share,
         0.35); /* and run large, since thresholds and faint terms show only there */
/* Beside a heavy linear term, a steep one shows in a total only when it is large. So an exact total
 * and the check against the clock give large runs so many times their share. */
QN_LIMIT(qn_total_large_factor, 4);
/* Up to this length, a pattern is kept for an exact cost that no other had. Longer ones are
 * mixtures. */
QN_LIMIT(qn_plain_pattern_nodes, 9);
/* Beside the hunt's budget, for checking counts against the clock. */
QN_LIMIT(qn_clock_share, 0.45);
/* Where counting is slow, the clock gets so many times that: its cases are far quicker, and a
 * script leaves more to code that is not counted. */
QN_LIMIT(qn_script_clock_factor, 1.7);
/* Beside it too, for confirming and shrinking. It ends the hunt only once the gate has failed. */
QN_LIMIT(qn_confirming_share, 1.7);
/* Beside it too, for other ways in to the causes that it has found. */
QN_LIMIT(qn_ways_share, 0.1);
/* Of the hunt's budget, for shrinking one pattern. */
QN_LIMIT(qn_shrinking_share, 0.15);
/* A search of the ladder at one size, and its typical cases there. */
QN_LIMIT(qn_rung_work, 1.5e8);

/* A suspect is confirmed by members of up to this much, before it is shrunk. */
QN_LIMIT(qn_light_work, 5e6);
/* A member that takes this much is heavy: it is run only to settle a verdict. */
QN_LIMIT(qn_heavy_work, 2e8);
/* An accepted family is followed this far to see that its cause is still there. Heavy members
 * tell a family from a window, and it fails nothing either way. */
QN_LIMIT(qn_accepted_work, 1e8);
/* A number in a short input may ask for up to this. */
QN_LIMIT(qn_second_of_work, 1e9);
/* No member is run that would take more: two billion blocks. By the clock, a quarter of it. */
QN_LIMIT(qn_most_member_work, 8e9);

/* The clock, in milliseconds for which the subject could run. They leave much room, so that a busy
 * machine does not change a verdict. */

/* The cutoff. A member that takes this long, and ten times what its curve predicted, is left for a
 * closer look.
 */
QN_LIMIT(qn_cutoff_ms, 1500);
/* The same once cases are known to run long, as in shrinking. */
QN_LIMIT(qn_short_cutoff_ms, 300);
/* A member whose CPU time is so many times its work has some that is not counted. */
QN_LIMIT(qn_slowest_machine, 5);
/* Where counts say little of the time that cases take, a stage ends at so many times its budget. */
QN_LIMIT(qn_most_overrun, 4);
/* Where even the least case takes this long, as a program does, small members tell nothing. */
QN_LIMIT(qn_slow_start_ms, 2);
/* With the default steps, a slow subject's budget stretches until it has had so many patterns. */
QN_LIMIT(qn_enough_patterns, 4000);
/* A pass needs a tenth of that many patterns; with few steps or a time limit, only this many. */
QN_LIMIT(qn_least_patterns, 100);

/* Suspicion: the excess between two sizes that calls for a closer look. */

/* A block's count has offsets and logarithms that are no fault of the code's. */
QN_LIMIT(qn_suspect_excess, 0.2);
/* An exact total has no noise, and its steep part may be only half of it. */
QN_LIMIT(qn_suspect_exact_excess, 0.05);
/* Below this, a count is too coarse to have a slope. */
QN_LIMIT(qn_least_count, 48);
/* Below this, a time is that of copying the input, whose slope is the caches'. */
QN_LIMIT(qn_least_ns_per_item, 3);
/* A block with less than this share of all is not worth a doubt. */
QN_LIMIT(qn_least_share, 0.003);
/* What an acceptance covers where a cost has no place: so many times its own pattern's cost. */
QN_LIMIT(qn_accepted_factor, 4);

/* Verdicts. */

/* Two exponents that are this close are of one class. Those of times may be twice as far apart. */
QN_LIMIT(qn_same_class, 0.3);
/* Two readings of the same costs that are closer than this, a logarithm's worth, are the same. */
QN_LIMIT(qn_least_class_gap, 0.15);
/* A count exceeds its bound by this excess. A logarithm has 0.15 at the sizes that are judged. */
QN_LIMIT(qn_least_excess, 0.2);
/* A time does by this: an exponent of 1.5 against n log n, which a cache's cliff does not keep. */
QN_LIMIT(qn_least_timed_excess, 0.4);
/* Caches can make an item take up to so many times as long in a large member as in a small one. */
QN_LIMIT(qn_most_cache_factor, 12);
/* Two slopes of a law with no noise in it are at most this far apart. */
QN_LIMIT(qn_clean_spread, 0.12);
/* A staircase is judged by its peaks over spans of this ratio, each of which has a step. */
QN_LIMIT(qn_stair_span, 8);
/* Sampling a linear staircase can raise its peaks by less than this from span to span. */
QN_LIMIT(qn_least_peak_rise, 2.5);
/* From this slope on, a step may be part of an exponential. No real polynomial is so steep. */
QN_LIMIT(qn_explosive_slope, 3.6);
/* An exponential keeps its rate while the cost rises so many times, which no polynomial does. */
QN_LIMIT(qn_least_exponential_rise, 300);

#endif
