/* Results as Markdown, for a job's summary or a comment. Users' text is only ever in code, where
 * nothing is markup, a link or a mention. */
#include "report/figures.h"
#include "report/formats.h"
#include "report/markup.h"
#include "report/terminal.h"

enum {
    /* GitHub refuses a comment of more than 65,536 characters. */
    MOST_BYTES = 50000,
    MOST_BLOCK_BYTES = 10000
};

/* Code ends at as many backticks as began it. */
static void add_fence(qn_text *text, const char *code, size_t least) {
    for (const char *run = code; (run = strchr(run, '`')) != NULL; run += strspn(run, "`")) {
        least = QN_MAX(least, strspn(run, "`") + 1);
    }
    for (; least > 0; least--) {
        qn_text_add(text, "`");
    }
}

static void add_name(qn_text *text, const char *name) {
    qn_text code = {0};
    qn_text_add_printable(&code, name);
    add_fence(text, qn_text_string(&code), 1);
    qn_text_format(text, " %s ", qn_text_string(&code));
    add_fence(text, qn_text_string(&code), 1);
    QN_RELEASE(&code);
}

static void add_block(qn_text *text, const qn_text *lines) {
    qn_text code = {0};
    qn_text_add_lines(&code, qn_text_string(lines), "");
    if (code.len > MOST_BLOCK_BYTES) {
        qn_text_truncate(&code, qn_fitting_len(code.items, MOST_BLOCK_BYTES));
        qn_text_add(&code, " ...\n");
    }
    if (lines->len > 0) {
        add_fence(text, code.items, 3);
        qn_text_format(text, "text\n%s", code.items);
        add_fence(text, code.items, 3);
        qn_text_add(text, "\n\n");
    }
    QN_RELEASE(&code);
}

/* Returns false if there was no room for it. */
static bool add_result(qn_text *text, const qn_result *result) {
    qn_text details = {0};
    qn_text_add_details(&details, result);
    qn_text_add_bench(&details, result);
    qn_text_add_tuning(&details, result);
    const bool has_room = text->len < MOST_BYTES;
    if (has_room && (result->status != QN_PASSED || details.len > 0)) {
        qn_text_add(text, "### ");
        add_name(text, qn_text_string(&result->name));
        qn_text_format(text, ": %s\n\n",
                       result->status == QN_GAVE_UP ? "gave up" : qn_status_name(result->status));
        add_block(text, &details);
    }
    QN_RELEASE(&details);
    return has_room;
}

void qn_text_add_markdown(qn_text *text, const qn_results *results, const char *program) {
    (void)program;
    qn_text_add(text, "## Quench\n\n");
    qn_text_add_summary(text, &(qn_results){.list = {results->list.items, results->list.len, 0}});
    qn_text_add(text, "\n");
    add_block(text, &results->remarks);
    size_t left_out = 0;
    for (int has_passed = 0; has_passed <= 1; has_passed++) {
        for (size_t i = 0; i < results->list.len; i++) {
            left_out += (results->list.items[i]->status == QN_PASSED) == has_passed &&
                        !add_result(text, results->list.items[i]);
        }
    }
    if (left_out > 0) {
        qn_text_format(text, "There is no room for %zu more, which `--json` has.\n", left_out);
    }
}
