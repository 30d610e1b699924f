/* Results as JUnit's XML. */
#include "report/json.h"
#include "report/markup.h"
#include "report/pages.h"
#include "report/terminal.h"

static void add_case(qn_text *text, const json_t *property, qn_status status, const char *program) {
    const char *element = status == QN_ERROR || status == QN_INTERRUPTED ? "error" : "failure";
    const char *cause = qn_json_string_at(property, "cause");
    qn_text details = {0};
    qn_text_add_json_details(&details, property);
    qn_text_add_markup(text, "    <testcase classname=\"$\" name=\"$\">\n", program,
                       qn_json_string_at(property, "name"));
    if (status != QN_PASSED) {
        qn_text_add_markup(text, "      <$ type=\"$\" message=\"$\">$</$>\n", element,
                           cause[0] != '\0' ? cause : qn_status_name(status),
                           qn_json_string_at(property, "message"), qn_text_string(&details),
                           element);
    } else if (details.len > 0) {
        qn_text_add_markup(text, "      <system-out>$</system-out>\n", details.items);
    }
    qn_text_add(text, "    </testcase>\n");
    QN_RELEASE(&details);
}

void qn_text_add_junit(qn_text *text, const json_t *document, const char *program) {
    const json_t *properties = json_object_get(document, "properties");
    size_t counts[QN_INTERRUPTED + 1] = {0};
    qn_text cases = {0};
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        const qn_status status = qn_status_named(qn_json_string_at(property, "status"));
        counts[status]++;
        add_case(&cases, property, status, program);
    }
    qn_text_add_markup(
        text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"$\"",
        program);
    qn_text_format(text,
                   " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"0\">\n"
                   "%s  </testsuite>\n</testsuites>\n",
                   json_array_size(properties),
                   counts[QN_FAILED] + counts[QN_FLAKY] + counts[QN_GAVE_UP],
                   counts[QN_ERROR] + counts[QN_INTERRUPTED], qn_text_string(&cases));
    QN_RELEASE(&cases);
}
