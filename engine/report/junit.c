/* Results as JUnit's XML. */
#include "report/fields.h"
#include "report/formats.h"
#include "report/markup.h"
#include "report/terminal.h"

static void add_case(qn_text *text, const qn_result *result, const char *program) {
    const qn_status status = result->status;
    const char *element = status == QN_ERROR || status == QN_INTERRUPTED ? "error" : "failure";
    const qn_verdict *verdict = &result->verdict;
    qn_text details = {0};
    qn_text_add_details(&details, result);
    qn_text_add_markup(text, "    <testcase classname=\"$\" name=\"$\">\n", program,
                       qn_text_string(&result->name));
    if (status != QN_PASSED) {
        qn_text_add_markup(text, "      <$ type=\"$\" message=\"$\">$</$>\n", element,
                           verdict->kind == QN_VERDICT_FAILED ? qn_cause_name(verdict->cause)
                                                              : qn_status_name(status),
                           verdict->message, qn_text_string(&details), element);
    } else if (details.len > 0) {
        qn_text_add_markup(text, "      <system-out>$</system-out>\n", details.items);
    }
    qn_text_add(text, "    </testcase>\n");
    QN_RELEASE(&details);
}

void qn_text_add_junit(qn_text *text, const qn_results *results, const char *program) {
    const size_t errors =
        qn_results_with(results, QN_ERROR) + qn_results_with(results, QN_INTERRUPTED);
    qn_text_add_markup(
        text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"$\"",
        program);
    qn_text_format(text, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"0\">\n",
                   results->list.len,
                   results->list.len - errors - qn_results_with(results, QN_PASSED), errors);
    for (size_t i = 0; i < results->list.len; i++) {
        add_case(text, results->list.items[i], program);
    }
    if (results->remarks.len > 0) {
        qn_text_add_markup(text, "    <system-out>$</system-out>\n", results->remarks.items);
    }
    qn_text_add(text, "  </testsuite>\n</testsuites>\n");
}
