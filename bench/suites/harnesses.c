/* Real libraries and programs, with no property: the harnesses in bench/real, beside libFuzzer. */
#include "harness.h"
#include "peer.h"
#include "suites.h"

#include <stdio.h>

#define SAMPLES "\"$PEER_SOURCES/../real/samples/%s\""
#define SECONDS "20"
/* Prints how many families a growth run has found. */
#define FAMILIES " --no-store --json - %s | grep -c '\"pattern\"' || true"

enum {
    FAMILY_SEEDS = 3,
    LIBRARY_SECONDS = 30,
    PROGRAM_SECONDS = 60,
    LEAST_FAR_AHEAD = 4
};

typedef struct library {
    const char *name;
    const char *samples;
} library;

static const library libraries[] = {{"md4c", "markdown"}, {"cmark", "markdown"}, {"yaml", "yaml"},
                                    {"cjson", "json"},    {"config", "config"},  {"xml", "xml"},
                                    {"lua", "text"}};

void families_suite(void) {
    static const struct {
        const char *command;
        bool is_slow;
    } programs[] = {{"-- jq -Rs 'gsub(\"[\\r]\"; \"\")'", true},
                    {"-- grep -aE '^(.*)\\1{14}(.*)\\2{13}$'", true},
                    {"-- wc", false}};
    printf("%-40s seeds with a family, of %d   the longest run\n", "", FAMILY_SEEDS);
    for (size_t i = 0; i < COUNT(libraries) + COUNT(programs); i++) {
        const bool is_library = i < COUNT(libraries);
        const size_t program = is_library ? 0 : i - COUNT(libraries);
        int seeds = 0;
        double longest = 0;
        for (int seed = 1; seed <= FAMILY_SEEDS; seed++) {
            const double start = seconds_now();
            double families = 0;
            if (is_library) {
                read_peer(&families, 1, "./quench-%s growth --seed %d --corpus " SAMPLES FAMILIES,
                          libraries[i].name, seed, libraries[i].samples, "");
            } else {
                read_peer(&families, 1, "../quench growth --seed %d" FAMILIES, seed,
                          programs[program].command);
            }
            seeds += families > 0;
            longest = MAX(longest, seconds_now() - start);
        }
        printf("%-40s %d %-24s %4.0f s %s\n",
               is_library ? libraries[i].name : programs[program].command, seeds,
               judge(seeds == (programs[program].is_slow ? FAMILY_SEEDS : 0)), longest,
               judge_time(longest, is_library ? LIBRARY_SECONDS : PROGRAM_SECONDS));
    }
}

void hunt_suite(void) {
    static const library counted[] = {{"rapidjson", "json"}, {"rapidxml", "xml"}};
    printf("%-12s %8s %18s %24s\n", "by blocks", "seconds", "patterns a second",
           "the subject's own share");
    for (size_t i = 0; i < COUNT(counted); i++) {
        double figures[2];
        const double start = seconds_now();
        read_peer(figures, COUNT(figures),
                  "./counted-%s growth --seed 1 --no-store --json hunt.json --corpus " SAMPLES
                  " 2>own >/dev/null; "
                  "sed -n 's/.*\"\\(patterns\\|own\\)\": \\([0-9.]*\\).*/\\2/p' hunt.json own",
                  counted[i].name, counted[i].samples);
        const double seconds = seconds_now() - start;
        printf("%-12s %8.1f %18.0f %23.0f%%\n", counted[i].name, seconds, figures[0] / seconds,
               100 * figures[1] / seconds);
    }
    printf("\n%-12s families by time, with no samples, in %d s\n", "", LIBRARY_SECONDS);
    for (size_t i = 0; i < COUNT(libraries); i++) {
        double families = 0;
        read_peer(&families, 1, "./quench-%s growth --seed 1 --time-limit-ms %d" FAMILIES,
                  libraries[i].name, 1000 * LIBRARY_SECONDS, "");
        printf("%-12s %.0f %s\n", libraries[i].name, families, judge(families > 0));
    }
}

/* Both inputs are timed by one program. */
static double compare_costs(const library *posed) {
    double times[2];
    read_peer(times, 2,
              "rm -rf found && mkdir -p found/corpus found/ours; "
              "./quench-%s growth --no-store -artifact_prefix=found/ours/ -seed=1 -max_len=16384 "
              "-max_total_time=" SECONDS " " SAMPLES " >/dev/null 2>&1; "
              "COSTLIEST=found/theirs ./libfuzzer-%s -artifact_prefix=found/ -seed=1 "
              "-max_len=16384 -len_control=0 -detect_leaks=0 -max_total_time=" SECONDS
              " found/corpus " SAMPLES " >/dev/null 2>&1; "
              "for files in 'found/ours/[cs][ol]*' found/theirs; do ./libfuzzer-%s -detect_leaks=0 "
              "$files 2>/dev/null | sort -gr | head -1; done",
              posed->name, posed->samples, posed->name, posed->samples, posed->name);
    const double ratio = times[0] / times[1];
    printf("%-10s %10.2f %10.2f %8.1f %s\n", posed->name, times[0] / 1e6, times[1] / 1e6, ratio,
           judge_speed_ratio(ratio, 1));
    return ratio;
}

static void compare_coverage(const library *posed) {
    static const double least_share = 0.9;
    double blocks[2];
    read_peer(blocks, 2,
              "rm -rf found && mkdir -p found/corpus && "
              "./quench-%s --no-store -seed=1 -max_total_time=" SECONDS " " SAMPLES
              " | sed -n 's/.*reached \\([0-9]*\\) blocks/\\1/p' && "
              "./libfuzzer-%s -seed=1 -max_total_time=" SECONDS " found/corpus " SAMPLES
              " 2>&1 | sed -n 's/.*DONE *cov: \\([0-9]*\\).*/\\1/p'",
              posed->name, posed->samples, posed->name, posed->samples);
    printf("%-10s %10.0f %10.0f %8.2f %s\n", posed->name, blocks[0], blocks[1],
           blocks[0] / blocks[1], judge(blocks[0] >= least_share * blocks[1]));
}

void harnesses_suite(void) {
    static const library instrumented[] = {{"rapidjson", "json"}, {"rapidxml", "xml"}};
    static const double far_ahead = 10;
    printf("The costliest input of up to 16 KB after " SECONDS
           " s, in ms.\n\n%-10s %10s %10s %8s\n",
           "", "Quench", "libFuzzer", "ratio");
    int wins = 0;
    for (size_t i = 0; i < COUNT(libraries); i++) {
        wins += compare_costs(&libraries[i]) >= far_ahead;
    }
    printf("\nTen times ahead on %d; target %d: %s\n\nThe blocks reached in " SECONDS " s.\n\n",
           wins, LEAST_FAR_AHEAD, judge(wins >= LEAST_FAR_AHEAD));
    for (size_t i = 0; i < COUNT(instrumented); i++) {
        compare_coverage(&instrumented[i]);
    }
}
