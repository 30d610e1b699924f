/* quench-bench [SUITE...]. docs/benchmarks.md has the methods and the figures. */
#include "harness.h"
#include "suites.h"

#include <stdio.h>
#include <string.h>

typedef struct suite {
    const char *name;
    void (*run)(void);
    bool is_quick; /* these run if none is named */
    const char *title;
} suite;

static const suite suites[] = {
    {"search", search_suite, true, "the classic problems, under each strategy"},
    {"speed", speed_suite, true, "cases a second, beside the peers"},
    {"peers", peers_suite, true, "the classic problems at 1,000 steps, beside the peers"},
    {"general", general_suite, false, "problems of other kinds, under each strategy"},
    {"users", users_suite, false, "the searches that new users wrote"},
    {"rivals", rivals_suite, false, "annealing beside hill climbing and a textbook's annealing"},
    {"unseen", unseen_suite, false, "ten problems that nothing was fitted to"},
    {"guided", guided_suite, false, "bugs that are found with no utility, beside libFuzzer"},
    {"scale", scale_suite, false, "time for many properties and large cases, and memory over time"},
    {"large", large_suite, false, "a case of 1 MB, and a hot-spot search of many blocks"},
    {"shrink", shrink_suite, false, "the shrinking challenge, beside Hypothesis"},
    {"growth", growth_suite, false, "the classes of textbook algorithms, by counted steps"},
    {"clocked", clocked_suite, false, "the same by CPU time"},
    {"families", families_suite, false, "slow families in real libraries and programs"},
    {"hunt", hunt_suite, false, "patterns a second, and slow families with no samples"},
    {"pairs", pairs_suite, false, "`compare`, on generated pairs with known answers"},
    {"starts", starts_suite, false, "programs that stay running, beside starting them each time"},
    {"scripts", scripts_suite, false, "the gate on Python and JavaScript, slow and linear"},
    {"harnesses", harnesses_suite, false, "costs and coverage of fuzz harnesses, beside libFuzzer"},
    {"languages", languages_suite, false,
     "texts from grammars, and the families that they lead to"},
    {"tuning", tuning_suite, false, "`tune`, from bad configs and on pure noise"},
    {"descriptions", descriptions_suite, false, "the time to enumerate them"},
    {"machines", machines_suite, false, "searches of state machines, beside random ones"},
    {"threads", threads_suite, false, "known races, the most retries, and switches a second"},
    {"worker", worker_suite, false, "what crash safety costs"},
    {"jobs", jobs_suite, false, "two jobs against one"},
    {"timed", timed_suite, false, "a search by whole milliseconds"},
    {"curves", curves_suite, false, "the peers at 10,000 steps; writes curves.svg"},
    {"ablation", ablation_suite, false, "what each move earns"},
};

static const suite *find_suite(const char *name) {
    for (size_t i = 0; i < COUNT(suites); i++) {
        if (strcmp(suites[i].name, name) == 0) {
            return &suites[i];
        }
    }
    return NULL;
}

static void run_suite(const suite *chosen) {
    printf("== %s: %s\n\n", chosen->name, chosen->title);
    const double start = seconds_now();
    chosen->run();
    printf("\n(%.0f s)\n\n", seconds_now() - start);
}

static int refuse(const char *name) {
    (void)fprintf(stderr, "There is no suite %s. These are; those with * run by default:\n", name);
    for (size_t i = 0; i < COUNT(suites); i++) {
        (void)fprintf(stderr, "  %c %-12s %s\n", suites[i].is_quick ? '*' : ' ', suites[i].name,
                      suites[i].title);
    }
    return 2;
}

int main(int argc, char **argv) {
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 1; i < argc; i++) {
        if (find_suite(argv[i]) == NULL) {
            return refuse(argv[i]);
        }
    }
    for (int i = 1; i < argc; i++) {
        run_suite(find_suite(argv[i]));
    }
    for (size_t i = 0; argc == 1 && i < COUNT(suites); i++) {
        if (suites[i].is_quick) {
            run_suite(&suites[i]);
        }
    }
    return print_verdict() ? 0 : 1;
}
