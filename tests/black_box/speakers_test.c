/* Subjects that stay running: functions of Python and JavaScript, users' speakers, harnesses, and
 * programs that are forked. */
#include "support/support.h"

#define COMMAND "mkdir -p scratch; TMPDIR=$PWD/scratch '" QUENCH "' "
#define TRIAGE COMMAND "growth --from slow --seed 1 --max-size 1024 "

static const struct language {
    const char *file;
    const char *interpreter;
    const char *index_error;
    const char *source;
} languages[] = {{"code.py", "/usr/bin/python3", "LookupError",
                  "import os\n"
                  "def helper(n):\n"
                  "    for _ in range(n):\n"
                  "        pass\n"
                  "def marks(data):\n"
                  "    for at in range(data.count(b']')):\n"
                  "        helper(at)\n"
                  "def linear(data):\n"
                  "    print('noise', flush=True)\n"
                  "    helper(len(data))\n"
                  "async def later(text):\n"
                  "    if '\\u00e9' in text: [][0]\n"
                  "def nests(data):\n"
                  "    return data[:1] == b'[' and nests(data[1:])\n"
                  "def exits(data):\n"
                  "    if b']' in data: os._exit(7)\n"
                  "def hangs(data):\n"
                  "    while b']' in data: pass\n"
                  "def refuses(data):\n"
                  "    raise ValueError('not today')\n"},
                 {"code.mjs", "node", "Error",
                  "// Each loop is on the line that Python's is.\n"
                  "function helper(n) {\n"
                  "  for (let i = 0; i < n; i++) {\n"
                  "    n |= 0; } }\n"
                  "export function marks(data) {\n"
                  "  for (let at = 0; data[at] === 93; at++) {\n"
                  "    helper(at); } }\n"
                  "export function linear(data) { console.log('noise'); helper(data.length); }\n"
                  "export async function later(text) {\n"
                  "  await null; if (text.includes('\\u00e9')) [][0].name; }\n"
                  "export function nests(data, at = 0) {\n"
                  "  return data[at] === 91 && [nests(data, at + 1)]; }\n"
                  "export function exits(data) { if (data.includes(93)) process.exit(7); }\n"
                  "export function hangs(data) { while (data.includes(93)); }\n"
                  "export function refuses(data) { throw new Error('not today'); }\n"}};

static const shell_result *call(const struct language *own, const char *start,
                                const char *function) {
    written_file(own->file, own->source);
    return shell("%s --call %s:%s -- %s 2>&1", start, own->file, function, own->interpreter);
}

static void assert_run(const shell_result *run, int status, const char *words) {
    assert_contains(run->out, words);
    assert_int_equal(run->status, status);
}

static void assert_no_folder_is_left(void) {
    assert_int_equal(
        shell(
            "for try in $(seq 200); do [ -z \"$(ls scratch)\" ] && exit; sleep 0.05; done; exit 1")
            ->status,
        0);
}

TEST(a_family_has_its_line_and_its_caller_and_can_be_accepted) {
    written_file("slow", "]]]]]]]]]]]]]]]]]]]]]]]]");
    FOR_EACH (own, languages) {
        const shell_result *run = call(own, "rm -rf .quench;" TRIAGE, "marks");
        assert_run(run, 1, "n^2   \"]\" * n\n");
        assert_contains(run->out, "helper at code.");
        assert_contains(run->out, "from marks");
        assert_int_equal(call(own, COMMAND "replay .quench/*/family-*", "marks")->status, 1);
        assert_int_equal(shell(COMMAND "accept .quench/*/family-*")->status, 0);
        assert_int_equal(call(own, COMMAND "replay .quench/*/family-*", "marks")->status, 0);
    }
    assert_no_folder_is_left();
}

TEST(a_linear_function_passes_whatever_it_prints) {
    FOR_EACH (own, languages) {
        assert_run(call(own, COMMAND "growth --seed 1 --steps 20 --max-size 1024", "linear"), 0,
                   "no growth beyond n log n");
    }
}

TEST(an_exception_fails_only_if_the_user_names_it) {
    written_file("input", "caf\xc3\xa9");
    FOR_EACH (own, languages) {
        char named[sizeof COMMAND + 100];
        (void)snprintf(named, sizeof named, "%sreplay input --text --fail-on Other,%s", COMMAND,
                       own->index_error);
        assert_run(call(own, COMMAND "replay input --text", "later"), 0, "passed");
        assert_run(call(own, COMMAND "replay input --text --fail-on Other", "later"), 0, "passed");
        assert_run(call(own, named, "later"), 1, ", in later at code.");
    }
}

TEST(running_out_of_stack_is_a_finding_with_its_pattern) {
    written_file("sample", "[");
    FOR_EACH (own, languages) {
        const shell_result *run = call(
            own, COMMAND "growth --no-store --seed 1 --steps 30 --max-shrinks 1 --corpus sample",
            "nests");
        assert_run(run, 1, "ran out of stack in nests at code.");
        assert_contains(run->out, "\"[\" * n fails from about n = ");
    }
}

TEST(a_speaker_that_dies_or_hangs_has_a_finding_and_is_started_again) {
    written_file("bad", "]");
    written_file("good", "a");
    FOR_EACH (own, languages) {
        const shell_result *run = call(own, COMMAND "replay bad good", "exits");
        assert_run(run, 1, "it exited with the status 7");
        assert_contains(run->out, "passed");
        run = call(own, COMMAND "replay bad good --case-timeout-ms 500", "hangs");
        assert_run(run, 1, "hung: ");
        assert_contains(run->out, "passed");
    }
    assert_no_folder_is_left();
}

TEST(mistakes_show_the_interpreters_message) {
    FOR_EACH (own, languages) {
        assert_run(call(own, COMMAND "growth", "absent"), 2,
                   own == languages ? "has no attribute 'absent'" : "has no function absent");
        assert_run(call(own, COMMAND "--no-store --steps 20", "refuses"), 1, "Error: not today");
    }
    static const char *const rows[][2] = {
        {"--call no_such_module:f -- /usr/bin/python3", "No module named 'no_such_module'"},
        {"--call no-such-package:f -- node", "Cannot find module 'no-such-package'"},
        {"--call code.py -- /usr/bin/python3", "expected a file or a module and a function"},
        {"--call code.py:f", "--call needs an interpreter after --"},
        {"--call code:f -- perl", "other languages take a --speaker"},
        {"--text -- wc", "--text is for --call"},
        {"--fail-on KeyError -- wc", "--fail-on is for --call"},
        {"--cost blocks -- wc", "--cost blocks needs --call"}};
    FOR_EACH (row, rows) {
        assert_run(shell(COMMAND "growth %s 2>&1", (*row)[0]), 2, (*row)[1]);
    }
}

TEST(nonsense_is_an_error_that_shows_it) {
    static const char *const rows[][2] = {
        {"echo hello; exit 3", "on its standard output, it wrote:\n    hello"},
        {"printf 'quench\\t2\\n' >&3",
         "it sent \"quench\\t2\", which is not a greeting of version 1"},
        {"printf 'quench\\t1\\n' >&3; read -r _ <&3; printf 'fine\\033\\n' >&3",
         "it sent \"fine\\x1b\", which is not a line of an answer"},
        {"printf 'quench\\t1\\n' >&3; read -r _ <&3; printf 'counts\\t5\\t1\\n' >&3",
         "which is not a line of an answer"},
        {"printf 'quench\\t1\\n' >&3; read -r _ <&3; printf 'cost\\ttime\\t-1\\n' >&3",
         "which is not a line of an answer"},
        {"printf 'quench\\t1\\n' >&3; read -r _ <&3; echo accepted >&3",
         "does not give the cost \"time\""}};
    written_file("empty", "");
    FOR_EACH (row, rows) {
        char script[256];
        (void)snprintf(script, sizeof script, "read -r _ <&3; %s; read -r _ <&3\n", (*row)[0]);
        written_file("speaker.sh", script);
        assert_run(shell(COMMAND "replay empty --speaker -- sh speaker.sh 2>&1"), 2, (*row)[1]);
    }
}

TEST(a_harness_speaks) {
    written_file("slow", "]]]]]]]]]]]]]]]]]]]]]]]]");
    const shell_result *run = shell(TRIAGE "--speaker -- '" SPEAKING "' speak");
    assert_run(run, 1, "n^2   \"]\" * n\n");
    assert_contains(run->out, "look_back at speaking.c:");
    assert_contains(run->out, "from LLVMFuzzerTestOneInput");
    assert_run(shell("'" SPEAKING "' speak 2>&1"), 2, "speak is for a harness that another Quench");
}

/* The script notes each of its starts, in a file that the command names. */
static int starts_of(const char *before_reading, const char *after_reading, const char *argument) {
    char script[512];
    (void)snprintf(script, sizeof script,
                   "open(my $log, '>>', shift); print $log \"start\\n\"; close $log; %s;\n"
                   "local $/; my $input = <>; %s; exit($input eq 'the input' ? 70 : 0);\n",
                   before_reading, after_reading);
    written_file("script.pl", script);
    written_file("starts.log", "");
    written_file("input", "the input");
    const shell_result *run =
        shell(COMMAND "replay input --repeat 40 --fail-on-exit 70 -- perl script.pl starts.log %s",
              argument);
    assert_run(run, 1, "the status 70");
    assert_lacks(run->out, "did not end as the first did");
    assert_no_folder_is_left();
    return (int)(strlen(file_text("starts.log")) / strlen("start\n"));
}

TEST(a_program_is_forked_where_it_reads) {
    assert_between(starts_of("", "", ""), 1, 20);
    assert_between(starts_of("", "", "@@"), 1, 20);
    /* Every fork finds an open file where the start-up left it. */
    assert_between(
        starts_of("open(my $own, '<', $0)", "sysread($own, my $b, 4); $b eq 'open' or die", ""), 1,
        20);
}

TEST(it_is_started_each_time_where_a_fork_would_differ) {
    static const char *const rows[][3] = {
        {"use threads; threads->create(sub { sleep 5 })->detach", "", ""},
        {"pipe(my $a, my $b)", "", ""},
        {"alarm 100", "", ""},
        {"-s $ARGV[0] or exit 0", "", "@@"},
        {"", "-e 'left' and die; open(my $file, '>', 'left')", ""},
        {"", "fork or sleep 100", ""}};
    FOR_EACH (row, rows) {
        assert_between(starts_of((*row)[0], (*row)[1], (*row)[2]), 40, 60);
    }
}
