/* Values in a report keep to 80 columns, and lose nothing by being broken into lines. */
#include <quench/quench.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_COLUMNS = 80,
    /* A longer list is abridged. */
    MOST_ITEMS = 128
};

typedef struct entry {
    int key;
    char *name;
} entry;

static void draw_long_values(void *user) {
    const size_t len = *(const size_t *)user;
    const qn_gen *entries = QN_STRUCT(entry, QN_FIELD(entry, key, qn_int(-9999, 9999)),
                                      QN_FIELD(entry, name, qn_string_of("ab", 0, 90)));
    QN_DRAW_LIST(int, xs, qn_list(qn_int(INT_MIN, INT_MAX), len, len));
    QN_DRAW_LIST(entry, table, qn_list(entries, len / 16, len / 16));
    QN_DRAW(char *, text, qn_string_of("z\n\1", len, len));
    qn_maximize(0);
}

static bool fits(const char *report) {
    for (const char *line = report; *line != '\0'; line += strcspn(line, "\n") + 1) {
        if (strcspn(line, "\n") > LINE_COLUMNS) {
            return false;
        }
    }
    return true;
}

/* Whether the report has the values, but for their spacing, punctuation and counts of items. */
static bool shows(const char *report, const char *values) {
    static const char ignored[] = " \n,\"";
    const char *at = strstr(report, "xs = ");
    for (; at != NULL && *(values += strspn(values, ignored)) != '\0'; at++, values++) {
        at += strspn(at, ignored);
        if (*at == '(') {
            at += strcspn(at, "\n");
            at += strspn(at, ignored);
        }
        if (*at != *values) {
            return false;
        }
    }
    return at != NULL;
}

int main(void) {
    bool has_passed = true;
    for (size_t len = 0; len <= 2 * MOST_ITEMS && has_passed; len++) {
        const qn_options options = {.steps = 1, .seed = len + 1, .max_shrinks = QN_NONE};
        qn_result *result = qn_run("long_values", draw_long_values, &len, &options);
        const char *report = qn_result_report(result);
        has_passed = fits(report) && shows(report, qn_result_values(result)) == (len <= MOST_ITEMS);
        if (!has_passed) {
            printf("with %zu items:\n%s", len, report);
        }
        qn_result_free(result);
    }
    return has_passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
