#include "support/support.h"

#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_TESTS = 100,
    FEW_SEEDS = 10,
    MANY_SEEDS = 300
};

uint64_t seed_count = FEW_SEEDS;

const char *const built_in_strategies[3] = {"random", "hill_climbing", "annealing"};

static struct CMUnitTest declared[MOST_TESTS];
static size_t declared_count;

static int enter_empty_folder(void **state) {
    (void)state;
    return system("rm -rf .scratch && mkdir .scratch") != 0 || chdir(".scratch") != 0;
}

static int leave_folder(void **state) {
    (void)state;
    return chdir("..");
}

void declare_test(const char *name, void (*test)(void **state)) {
    if (declared_count == MOST_TESTS) {
        abort();
    }
    declared[declared_count++] = (struct CMUnitTest){.name = name,
                                                     .test_func = test,
                                                     .setup_func = enter_empty_folder,
                                                     .teardown_func = leave_folder};
}

const qn_result *keep_result(qn_result *result) {
    static qn_result *kept;
    qn_result_free(kept);
    kept = result;
    return result;
}

/* cmocka's print_error cuts long texts short. */
#define FAIL_AT(file, line, ...) ((void)fprintf(stderr, __VA_ARGS__), _fail(file, line))

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line) {
    if (text == NULL || (strstr(text, part) != NULL) != wanted) {
        FAIL_AT(file, line, "expected %s\"%s\" in:\n%s\n", wanted ? "" : "no ", part,
                text != NULL ? text : "NULL");
    }
}

void check_result(const qn_result *result, qn_status status, const char *values, const char *file,
                  int line) {
    static const char *const names[] = {"passed",  "failed", "flaky",
                                        "gave up", "error",  "interrupted"};
    if (qn_result_status(result) != status ||
        (values != NULL && strcmp(qn_result_values(result), values) != 0)) {
        FAIL_AT(file, line, "expected: %s %s\n%s", names[status], values != NULL ? values : "",
                qn_result_report(result));
    }
}

void check_between(double value, double least, double most, const char *text, const char *file,
                   int line) {
    if (!(least <= value && value <= most)) {
        FAIL_AT(file, line, "%s is %.17g; expected %.17g to %.17g\n", text, value, least, most);
    }
}

const char *written_bytes(const char *path, const void *bytes, size_t len) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, len, file), len);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *written_file(const char *path, const char *text) {
    return written_bytes(path, text, strlen(text));
}

static char *read_into(char **text, const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = 0;
    free(*text);
    *text = NULL;
    if (getdelim(text, &size, '\0', file) < 0) {
        free(*text);
        *text = strdup("");
    }
    assert_int_equal(fclose(file), 0);
    return *text;
}

const char *file_text(const char *path) {
    static char *text;
    return read_into(&text, path);
}

const shell_result *shell(const char *format, ...) {
    static shell_result result;
    char *command = NULL;
    va_list arguments;
    va_start(arguments, format);
    assert_true(vasprintf(&command, format, arguments) >= 0);
    va_end(arguments);
    written_file("command.sh", command);
    free(command);
    const int status = system("bash command.sh >stdout.txt 2>stderr.txt");
    assert_true(WIFEXITED(status));
    result.status = WEXITSTATUS(status);
    read_into(&result.out, "stdout.txt");
    read_into(&result.err, "stderr.txt");
    return &result;
}

/* A developer's own QUENCH_* variables would win over the tests' options. */
static void forget_settings(void) {
    for (size_t i = 0; environ[i] != NULL;) {
        if (strncmp(environ[i], "QUENCH_", strlen("QUENCH_")) != 0) {
            i++;
            continue;
        }
        char *name = strndup(environ[i], strcspn(environ[i], "="));
        unsetenv(name);
        free(name);
    }
}

/* Takes --many-seeds, and a glob that picks tests. */
/* The status by which CTest lists a program as skipped. */
enum {
    SKIPPED = 77
};
static bool has_skipped;

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--many-seeds") == 0) {
            seed_count = MANY_SEEDS;
        } else {
            cmocka_set_test_filter(argv[i]);
        }
    }
    forget_settings();
    struct CMUnitTest tests[declared_count];
    memcpy(tests, declared, sizeof tests);
    return cmocka_run_group_tests(tests, NULL, NULL) != 0 ? 1 : has_skipped ? SKIPPED : 0;
}

void need(const char *program) {
    if (shell("command -v '%s'", program)->status != 0) {
        print_message("this test is skipped, since it needs %s\n", program);
        assert_null(getenv("NEVER_SKIP"));
        has_skipped = true;
        skip();
    }
}
