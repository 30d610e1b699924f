/* Python, JavaScript and unchanged programs, by the `quench` command. */
#include "harness.h"
#include "peer.h"
#include "suites.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SCRIPTS "\"$PEER_SOURCES/../scripts\"/"
#define SAMPLES " --corpus \"$PEER_SOURCES/../real/samples\"/"
#define INTERPRETER "/usr/bin/python3"
#define JSON "{\"name\": \"value\", \"list\": [1, 2, 3]}"

enum {
    SLOW_SEEDS = 10,
    LINEAR_SEEDS = 20,
    STARTS = 100,
    MOST_WORDS = 6
};

typedef struct start {
    const char *name;
    const char *words[MOST_WORDS];
    const char *resident; /* the arguments of `quench` for the same */
    int runs;
    double target;
} start;

static void start_often(void *user) {
    const start *self = user;
    for (int i = 0; i < STARTS; i++) {
        QN_ASSERT_EQ(qn_run_program(self->words, JSON, strlen(JSON))->status, 0);
    }
}

static double seconds_of_replay(const start *self, int runs) {
    const double begun = seconds_now();
    read_peer(NULL, 0, "printf '%%s' '" JSON "' >input; ../quench replay input --repeat %d %s",
              runs, self->resident);
    return seconds_now() - begun;
}

#define PERL_SCRIPT "local $/; decode_json(<STDIN>)"
#define PYTHON_SCRIPT "import json, sys; json.loads(sys.stdin.read())"

void starts_suite(void) {
    static const start rows[] = {{"jq, forked", {"jq", "."}, "-- jq .", 1000, 10},
                                 {"Perl's JSON::PP, forked",
                                  {"perl", "-MJSON::PP", "-e", PERL_SCRIPT},
                                  "-- perl -MJSON::PP -e '" PERL_SCRIPT "'",
                                  1000,
                                  10},
                                 {"Python's json, forked",
                                  {INTERPRETER, "-c", PYTHON_SCRIPT},
                                  "-- " INTERPRETER " -c '" PYTHON_SCRIPT "'",
                                  500,
                                  3},
                                 {"Python's json, called",
                                  {INTERPRETER, "-c", PYTHON_SCRIPT},
                                  "--cost time --call json:loads -- " INTERPRETER,
                                  30000,
                                  100},
                                 {"Node's querystring, called",
                                  {"node", "-e", "querystring.parse(fs.readFileSync(0, 'utf8'))"},
                                  "--cost time --text --call querystring:parse -- node",
                                  30000,
                                  100}};
    printf("%-28s %22s %16s %8s\n", "runs a second", "started each time", "staying", "ratio");
    for (const start *row = rows; row < rows + COUNT(rows); row++) {
        const double begun = seconds_now();
        qn_result_free(run_passing("starts", start_often, (void *)row,
                                   &(qn_options){.tests = 1, .case_timeout_ms = 60000}));
        const double started = STARTS / (seconds_now() - begun);
        const double staying =
            row->runs / (seconds_of_replay(row, row->runs + 1) - seconds_of_replay(row, 1));
        printf("%-28s %22.0f %16.0f %8.1f %s\n", row->name, started, staying, staying / started,
               judge_speed_ratio(staying / started, row->target));
    }
}

typedef struct gate {
    const char *name;
    const char *arguments;
    bool is_slow;
    _Atomic int right;
    _Atomic long milliseconds;
} gate;

static void try_gate(size_t index, void *shared) {
    gate *self = shared;
    double answer = 0;
    const double begun = seconds_now();
    read_peer(&answer, 1,
              "{ NODE_PATH=/usr/share/nodejs ../quench growth --seed %zu --no-store --json - %s "
              "2>/dev/null || true; } | grep -c '%s' || true",
              index + 1, self->arguments, self->is_slow ? "\"pattern\"" : "\"status\": \"passed\"");
    self->right += answer > 0;
    self->milliseconds += (long)(1000 * (seconds_now() - begun));
}

#define LINEAR(function)                                                                      \
    {"Python's " function, "--text --call " SCRIPTS "linear.py:" function " -- " INTERPRETER, \
     false},                                                                                  \
    {                                                                                         \
        "Node's " function, "--text --call " SCRIPTS "linear.mjs:" function " -- node", false \
    }

/* SCRIPT_SEEDS gives each subject fewer seeds, for a shorter run. */
void scripts_suite(void) {
    static gate gates[] = {
        {"email", SAMPLES "mail --call " SCRIPTS "slow.py:mail -- " INTERPRETER, true},
        {"tomlkit", SAMPLES "toml --text --call tomlkit:parse -- " INTERPRETER, true},
        {"tomllib", SAMPLES "toml --text --call tomllib:loads -- " INTERPRETER, true},
        {"tomllib, unchanged", SAMPLES "toml -- " INTERPRETER " " SCRIPTS "slow.py", true},
        {"js-yaml", SAMPLES "anchors --text --call " SCRIPTS "slow.cjs:yaml -- node", true},
        LINEAR("table"),
        LINEAR("query"),
        LINEAR("words"),
        LINEAR("tree"),
        LINEAR("window")};
    const char *fewer = getenv("SCRIPT_SEEDS");
    printf("%-20s %-28s %s\n", "", "seeds with a family, or a pass", "mean seconds");
    for (gate *each = gates; each < gates + COUNT(gates); each++) {
        const int seeds = fewer != NULL   ? (int)strtol(fewer, NULL, 10)
                          : each->is_slow ? SLOW_SEEDS
                                          : LINEAR_SEEDS;
        in_parallel((size_t)seeds, try_gate, each);
        printf("%-20s %2d of %2d %-19s %6.0f\n", each->name, each->right, seeds,
               judge(10 * each->right >= (each->is_slow ? 9 : 10) * seeds),
               (double)each->milliseconds / 1000 / seeds);
    }
}
