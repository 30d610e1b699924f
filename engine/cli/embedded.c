/* qn_run: one property, run from the host's own code. */
#include "cli/command.h"

#include "case/sanitizers.h"
#include "case/values.h"
#include "report/terminal.h"
#include "run/config_names.h"
#include "run/trial.h"
#include "store/store.h"

qn_result *qn_run_(const qn_language_ *language, size_t options_size, const char *name,
                   void (*body)(void *user), void *user, const qn_options *options) {
    const char *refusal = qn_unsupported_sanitizer();
    const qn_property property = {
        .kind = QN_KIND_INFERRED_,
        .name = name != NULL && name[0] != '\0' ? name : "property",
        .body = {.call = body, .user = user, .language = language},
        .options = qn_options_from(options, options_size),
    };
    qn_overrides overrides = {0};
    qn_trial trial = {.property = &property};
    if (body == NULL || refusal != NULL) {
        qn_text_add(&trial.error, refusal != NULL ? refusal : "qn_run: the body is NULL");
    } else if (qn_overrides_read_environment(&overrides, &trial.error) &&
               qn_overrides_finish(&overrides, &trial.error) &&
               qn_check_config_names(&trial.property, 1, &overrides, &trial.error)) {
        QN_RELEASE(&trial.error);
        qn_trial_init(&trial, &property, &overrides);
    }
    trial.is_isolated = trial.settings.is_given[QN_OPTION_ISOLATION];
    trial.owns_process = false;
    qn_plan_own_study(&trial);
    qn_fixture fixture;
    qn_fixture_begin(&fixture, &trial, 1);
    qn_result *result = qn_trial_run(&trial);
    if (!qn_fixture_end(&fixture, &trial.error) && result->status == QN_PASSED) {
        result->status = QN_ERROR;
        qn_verdict_set(&result->verdict, QN_VERDICT_MISUSE, NULL, 0, "%s", trial.error.items);
    }
    qn_save_result(result, QN_DEFAULT_STORE, false);
    qn_trial_release(&trial);
    qn_overrides_release(&overrides);

    qn_text_add_values(&result->values, &qn_main_case(result)->printed);
    qn_text_add_report(&result->report, result, &(qn_report_style){0});
    return result;
}
