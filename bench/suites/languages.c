/* Grammars: how fast texts come, and what they lead `growth` to. */
#include "harness.h"
#include "peer.h"
#include "suites.h"

#include <stdio.h>
#include <string.h>

enum {
    GRAMMAR_SEEDS = 10,
    LEAST_SEEDS = 9,
    LEAST_MB_A_SECOND = 20
};

typedef struct output {
    char grammar[4096];
    size_t bytes;
} output;

static void generate(void *user) {
    output *made = user;
    QN_DRAW(char *, text, qn_grammar(made->grammar, NULL, 0, 10000));
    made->bytes += strlen(text);
}

static void time_generating(const char *name) {
    output made = {0};
    char path[512];
    (void)snprintf(path, sizeof path, PEER_SOURCES "/../real/grammars/%s.abnf", name);
    FILE *file = fopen(path, "r");
    if (file != NULL) {
        (void)fread(made.grammar, 1, sizeof made.grammar - 1, file);
        (void)fclose(file);
    }
    const double start = seconds_now();
    qn_result_free(run_passing(name, generate, &made,
                               &(qn_options){.seed = 1, .tests = 30000, .isolation = "none"}));
    const double seconds = seconds_now() - start;
    const double megabytes = (double)made.bytes / 1e6;
    printf("%-8s %5.1f MB a second %s\n", name, megabytes / seconds,
           judge_time(seconds, megabytes / LEAST_MB_A_SECOND));
}

static void count_families(const char *name) {
    int seeds = 0;
    for (int seed = 1; seed <= GRAMMAR_SEEDS; seed++) {
        double families = 0;
        read_peer(
            &families, 1,
            "timeout 10 ./quench-%s growth --seed %d --time-limit-ms 8000 --no-store "
            "--grammar \"$PEER_SOURCES/../real/grammars/%s.abnf\" | grep -c '{i.* \\* n' || true",
            name, seed, name);
        seeds += families > 0;
    }
    printf("%-8s distinct keys within 10 s on %d of %d seeds %s\n", name, seeds, GRAMMAR_SEEDS,
           judge(seeds >= LEAST_SEEDS));
}

void languages_suite(void) {
    time_generating("json");
    time_generating("config");
    time_generating("xml");
    count_families("config");
    count_families("xml");
}
