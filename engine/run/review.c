/* The last look at a pass: whether what was asked for has run. */
#include "run/conclusion.h"

#include <inttypes.h>

static void warn(const qn_trial *trial, qn_result *result, unsigned notices) {
    qn_text *remarks = &result->findings.remarks;
    const qn_options *options = &trial->property->options;
    const qn_tally *tally = &result->findings.tally;
    if ((notices & QN_NOTICE_UNMETERED_WORK) != 0) {
        qn_text_add(remarks,
                    QN_UNCHECKED "other threads or processes worked while a meter ran, and it "
                                 "did not count them; qn_meter_start_with_threads does\n");
    }
    if ((notices & QN_NOTICE_NO_LEAK_CHECK) != 0) {
        qn_text_add(remarks, QN_WARNING "leaks were not looked for, since LeakSanitizer does not "
                                        "work under strace or a debugger\n");
    }
    if ((notices & QN_NOTICE_OLDER_LEAK) != 0) {
        qn_text_add(remarks, QN_WARNING "leaks were not looked for, since memory from before the "
                                        "case seems to have leaked, as what only another thread "
                                        "holds does in a worker; --verbose shows it\n");
    }
    if ((notices & QN_NOTICE_UNSEEN_ATOMICS) != 0) {
        qn_text_add(remarks, QN_WARNING
                    "ThreadSanitizer sees no races between scheduled threads, and keeps "
                    "atomics from being switch points; link without -fsanitize=thread\n");
    }
    if ((notices & QN_NOTICE_ROUNDED_UTILITY) != 0 && trial->is_search) {
        qn_text_add(remarks,
                    QN_WARNING "a utility past 2^53 was rounded to a double, so those near it "
                               "tie; subtract a constant from it\n");
    }
    if ((notices & QN_NOTICE_TARGET) != 0 && !trial->is_search &&
        (options->steps != 0 || options->strategy != NULL || options->restarts != 0)) {
        qn_text_add(remarks,
                    QN_UNCHECKED "there was no search: a QN_FORALL ignores its targets and its "
                                 ".steps; make it a QN_FORALL_TARGETED\n");
    }
    const uint64_t tests = qn_trial_count(trial, QN_OPTION_TESTS);
    if (trial->known_case != NULL && result->status == QN_PASSED && result->targets.len == 0 &&
        result->findings.ending == QN_ENDED_BY_BUDGET && tally->cases - tally->discards < tests) {
        qn_text_add_line(remarks,
                         QN_UNCHECKED "only %" PRIu64 " of the %" PRIu64
                                      " tests ran, since few cases have this "
                                      "description; give it a generator, or ask for fewer tests",
                         tally->cases - tally->discards, tests);
    }
}

static void warn_of_idle_commands(qn_findings *findings) {
    for (const qn_class_count *each = findings->classes.list.items;
         each < QN_END(&findings->classes.list); each++) {
        qn_text line = {0};
        if (each->is_command && each->count == 0) {
            qn_text_add_line(&line, QN_WARNING "%s never ran; can its precondition hold?",
                             qn_text_string(&each->label));
        }
        /* A study's result has been through this once already. */
        if (strstr(qn_text_string(&findings->remarks), qn_text_string(&line)) == NULL) {
            qn_text_add(&findings->remarks, line.items);
        }
        QN_RELEASE(&line);
    }
}

static void give_up(qn_result *result, const char *reason) {
    result->status = QN_GAVE_UP;
    qn_verdict_set(&result->verdict, QN_VERDICT_MISUSE, NULL, 0, "%s", reason);
}

/* The remark becomes the message. */
static void give_up_for(qn_result *result, const char *remark) {
    qn_text *remarks = &result->findings.remarks;
    const size_t len = strcspn(remark, "\n");
    result->status = QN_GAVE_UP;
    qn_verdict_set(&result->verdict, QN_VERDICT_MISUSE, NULL, 0, "%.*s", (int)len, remark);
    char *line = remarks->items + (remark - remarks->items) - strlen(QN_UNCHECKED);
    memmove(line, remark + len + 1, strlen(remark + len + 1) + 1);
    remarks->len = strlen(remarks->items);
}

void qn_review(const qn_trial *trial, qn_result *result) {
    const unsigned notices = trial->notices != NULL ? atomic_exchange(trial->notices, 0) : 0;
    warn(trial, result, notices);
    if (!qn_has_held(result)) {
        return;
    }
    if (!result->is_replay) {
        warn_of_idle_commands(&result->findings);
    }
    const char *unchecked = qn_first_remark(&result->findings.remarks, QN_UNCHECKED);
    if (unchecked != NULL) {
        give_up_for(result, unchecked);
    } else if (result->findings.tally.cases == 0 && result->tuning == NULL &&
               (notices & QN_NOTICE_SAVED_FAILURE) == 0) {
        give_up(result, "nothing was tested, since the settings allow no case");
    } else if (qn_trial_count(trial, QN_OPTION_STRICT) &&
               qn_first_warning(&result->findings.remarks) != NULL) {
        give_up(result, "it has a warning, and the option strict is on");
    }
    qn_result_place(result, trial->property);
}
