#include "config/options.h"

#include "base/names.h"
#include "exec/runner.h"
#include "search/registry.h"

#include <quench/gen.h>

#include <errno.h>
#include <inttypes.h>
#include <math.h>

/* Counts up to this are exact in a double. */
#define MAX_COUNT 1e15

const char *const qn_growth_names[] = {"1",   "log n", "n",           "n log n",
                                       "n^2", "n^3",   "exponential", NULL};

static const char *const *strategies(void) {
    return qn_registered_names(QN_STRATEGIES);
}

static const char *const *schedules(void) {
    return qn_registered_names(QN_SCHEDULES);
}

static const char *const *acceptances(void) {
    return qn_registered_names(QN_ACCEPTANCES);
}

static const char *const *isolations(void) {
    return qn_isolation_names;
}

static const char *const *growths(void) {
    return qn_growth_names;
}

static const char *const *selections(void) {
    static const char *const names[] = {"all", "pairwise", NULL};
    return names;
}

#define FIELD(name) #name, offsetof(qn_options, name)
#define COUNT(most) \
    { QN_VALUE_COUNT, 0, most, NULL }
#define LIMIT \
    { QN_VALUE_LIMIT, 1, MAX_COUNT, NULL }
#define PATHS \
    { QN_VALUE_PATHS, 0, 0, NULL }
#define SWITCH \
    { QN_VALUE_SWITCH, 0, 1, NULL }
#define NAME(names) \
    { QN_VALUE_NAME, 0, 0, names }

const qn_option qn_option_table[QN_OPTION_COUNT] = {
    [QN_OPTION_TESTS] = {FIELD(tests), COUNT(MAX_COUNT), "100",
                         "random cases, for a property with no search"},
    [QN_OPTION_STEPS] = {FIELD(steps), LIMIT, "1000", "runs of the property in each search"},
    [QN_OPTION_RESTARTS] = {FIELD(restarts), COUNT(1e6), "0",
                            "further searches, each from a fresh start"},
    [QN_OPTION_STRATEGY] = {FIELD(strategy), NAME(strategies), "annealing", "how to search"},
    [QN_OPTION_SEED] = {FIELD(seed), {QN_VALUE_SEED, 0, 0, NULL}, "auto", "fixes the run"},
    [QN_OPTION_MAX_SIZE] = {FIELD(max_size), COUNT(QN_MAX_LENGTH), "100", "the greatest qn_size()"},
    [QN_OPTION_MAX_SHRINKS] = {FIELD(max_shrinks), COUNT(MAX_COUNT), "auto",
                               "runs for shrinking a failure or simplifying best cases"},
    [QN_OPTION_TIME_LIMIT_MS] = {FIELD(time_limit_ms), LIMIT, "none",
                                 "ends each search, or the random cases, early"},
    [QN_OPTION_STOP_AT] = {FIELD(stop_at),
                           {QN_VALUE_LEVEL, -INFINITY, INFINITY, NULL},
                           "none",
                           "a utility that is enough to end the search"},
    [QN_OPTION_SHRINK_LIMIT_MS] = {FIELD(shrink_limit_ms), LIMIT, "30000",
                                   "ends shrinking or simplifying early"},
    [QN_OPTION_ISOLATION] = {FIELD(isolation), NAME(isolations), "worker", "where cases run"},
    [QN_OPTION_CASE_TIMEOUT_MS] = {FIELD(case_timeout_ms), LIMIT, "10000",
                                   "after which a case has hung"},
    [QN_OPTION_MEMORY_LIMIT_MB] = {FIELD(memory_limit_mb), LIMIT, "2048",
                                   "that a case may add to its process"},
    [QN_OPTION_GROWTH] = {FIELD(growth),
                          {QN_VALUE_GROWTH, 0, 0, growths},
                          "none",
                          "fail if the worst case grows faster"},
    [QN_OPTION_DESCRIPTIONS] = {FIELD(descriptions), NAME(selections), "all",
                                "which descriptions to test"},
    [QN_OPTION_MAX_DESCRIPTIONS] = {FIELD(max_descriptions),
                                    {QN_VALUE_COUNT, 1, 1e6, NULL},
                                    "1000",
                                    "past which `all` is an error"},
    [QN_OPTION_CORPUS] = {FIELD(corpus), PATHS, "none",
                          "files or folders of samples, for texts and bytes"},
    [QN_OPTION_DICTIONARY] = {FIELD(dictionary), PATHS, "none",
                              "files of words for them, in libFuzzer's format"},
    [QN_OPTION_SYNC_MS] = {FIELD(sync_ms), LIMIT, "none",
                           "how often a search takes up what others have put in the store"},
    [QN_OPTION_GRAMMAR] = {FIELD(grammar), PATHS, "none",
                           "of a harness's or a program's inputs: FILE or FILE:RULE, in ABNF"},
    [QN_OPTION_GUIDED] = {FIELD(guided), SWITCH, "false",
                          "search for failures by assertions, assumptions and coverage"},
    [QN_OPTION_PARETO] = {FIELD(pareto), SWITCH, "false",
                          "find the best trade-offs between two or three targets"},
    [QN_OPTION_STRICT] = {FIELD(strict), SWITCH, "false",
                          "fail if a warning says that less ran than was asked for"},
    [QN_OPTION_KEEP_GOING] = {FIELD(keep_going), SWITCH, "false",
                              "go on after a failure, and report each distinct one"},
};

const qn_domain qn_move_weights = {QN_VALUE_NUMBER, 0, 1e6, NULL};

qn_domain qn_domain_of_key(const qn_key *key) {
    if (key->kind == QN_KEY_SCHEDULE || key->kind == QN_KEY_ACCEPTANCE) {
        return (qn_domain)NAME(key->kind == QN_KEY_SCHEDULE ? schedules : acceptances);
    }
    return key->kind == QN_KEY_COUNT
               ? (qn_domain){QN_VALUE_COUNT, key->min, fmin(key->max, MAX_COUNT), NULL}
               : (qn_domain){QN_VALUE_NUMBER, key->min, key->max, NULL};
}

qn_value_kind qn_kind_of_option(const char *key) {
    for (size_t id = 0; id < QN_OPTION_COUNT; id++) {
        if (qn_option_table[id].name == key) {
            return qn_option_table[id].domain.kind;
        }
    }
    return QN_VALUE_NUMBER;
}

bool qn_takes_none(const qn_domain *domain) {
    return domain->kind == QN_VALUE_LIMIT || domain->kind == QN_VALUE_LEVEL ||
           domain->kind == QN_VALUE_GROWTH || domain->kind == QN_VALUE_PATHS ||
           (domain->kind == QN_VALUE_COUNT && domain->min <= 0);
}

static void add_expectation(const qn_domain *domain, qn_text *error) {
    if (domain->kind == QN_VALUE_SWITCH) {
        qn_text_add(error, "expected true or false");
        return;
    }
    const bool is_whole = domain->kind != QN_VALUE_LEVEL && domain->kind != QN_VALUE_NUMBER;
    qn_text_add(error, is_whole ? "expected a whole number" : "expected a number");
    if (domain->kind == QN_VALUE_SEED) {
        qn_text_format(error, " from 0 to %" PRIu64, UINT64_MAX);
    } else if (isfinite(domain->max)) {
        qn_text_format(error, " from %s to %s", qn_real_numeral(domain->min).text,
                       domain->max == MAX_COUNT ? "10^15" : qn_real_numeral(domain->max).text);
    } else if (isfinite(domain->min)) {
        qn_text_format(error, " of %s or more", qn_real_numeral(domain->min).text);
    }
    qn_text_add(error, qn_takes_none(domain) ? ", or none" : "");
}

static bool parse_number(const qn_domain *domain, const char *digits, qn_setting *setting) {
    if (domain->kind == QN_VALUE_SEED && digits[0] != '\0' &&
        digits[strspn(digits, "0123456789")] == '\0') {
        errno = 0;
        setting->count = strtoull(digits, NULL, 10);
        return errno == 0;
    }
    const double max = domain->kind == QN_VALUE_SEED ? MAX_COUNT : domain->max;
    if (!qn_parse_real(digits, &setting->number) || !isfinite(setting->number) ||
        setting->number < domain->min || setting->number > max) {
        return false;
    }
    if (domain->kind == QN_VALUE_LEVEL || domain->kind == QN_VALUE_NUMBER) {
        return true;
    }
    setting->count = (uint64_t)fmax(setting->number, 0);
    return (double)setting->count == setting->number;
}

static bool parse_word(const qn_domain *domain, const char *word, qn_setting *setting) {
    *setting = (qn_setting){.is_set = !qn_same_name(word, "auto")};
    if (!setting->is_set) {
        return true;
    }
    if (domain->kind == QN_VALUE_SWITCH) {
        static const char *const answers[] = {"false", "true", "no", "yes", "off",
                                              "on",    "0",    "1",  NULL};
        const size_t place = qn_name_place(answers, word);
        setting->count = place % 2;
        setting->name = answers[place % 2];
        return answers[place] != NULL;
    }
    if (domain->names != NULL) {
        const size_t place = qn_name_place(domain->names(), word);
        setting->name = domain->names()[place];
        setting->count = QN_O_1 + place;
        setting->is_set = setting->name != NULL;
        return setting->is_set || (qn_takes_none(domain) && qn_same_name(word, "none"));
    }
    if (qn_takes_none(domain) && qn_same_name(word, "none")) {
        setting->is_set = domain->kind != QN_VALUE_LEVEL;
        setting->count = domain->kind == QN_VALUE_LIMIT ? QN_UNLIMITED : 0;
        return true;
    }
    return parse_number(domain, word, setting);
}

bool qn_setting_parse(const qn_domain *domain, const char *text, qn_setting *setting,
                      qn_text *error) {
    static const char blanks[] = " \t\r\n";
    if (domain->kind == QN_VALUE_PATHS) {
        const bool is_set = strcmp(text, "auto") != 0;
        *setting = (qn_setting){.is_set = is_set,
                                .name = is_set && strcmp(text, "none") != 0 ? text : NULL};
        return true;
    }
    qn_text word = {0};
    for (const char *at = text + strspn(text, blanks); at[strspn(at, blanks)] != '\0'; at++) {
        qn_text_add_bytes(&word, at, *at != '_' || domain->names != NULL);
    }
    const bool is_valid = parse_word(domain, qn_text_string(&word), setting);
    if (!is_valid) {
        qn_text_add(error, "cannot be ");
        qn_text_add_quoted(error, text, strnlen(text, 100));
        qn_text_add(error, "; ");
        if (domain->names != NULL) {
            qn_text_add_suggestion(error, domain->names(), qn_text_string(&word));
        } else {
            add_expectation(domain, error);
        }
    }
    QN_RELEASE(&word);
    return is_valid;
}

bool qn_option_text(const qn_option *option, const qn_options *options, qn_text *text) {
    const void *field = (const char *)options + option->offset;
    if (option->domain.kind == QN_VALUE_NAME || option->domain.kind == QN_VALUE_PATHS) {
        const char *name = *(const char *const *)field;
        qn_text_add(text, name != NULL ? name : "");
        return name != NULL;
    }
    if (option->domain.kind == QN_VALUE_LEVEL) {
        const qn_level *level = field;
        qn_text_add(text, qn_real_numeral(level->value).text);
        return level->is_set;
    }
    if (option->domain.kind == QN_VALUE_SWITCH) {
        qn_text_add(text, "true");
        return *(const bool *)field;
    }
    const int64_t count = *(const int64_t *)field;
    if (option->domain.kind == QN_VALUE_SEED) {
        qn_text_format(text, "%" PRIu64, (uint64_t)count);
    } else if (option->domain.kind == QN_VALUE_GROWTH && count >= QN_O_1 &&
               count <= QN_O_EXPONENTIAL) {
        qn_text_add(text, qn_growth_name((qn_growth)count));
    } else if (count == QN_NONE) {
        qn_text_add(text, "none");
    } else {
        qn_text_format(text, "%" PRId64, count);
    }
    return count != 0;
}

void qn_text_add_flag(qn_text *text, const char *name) {
    qn_text_add(text, "--");
    for (; *name != '\0'; name++) {
        qn_text_add_bytes(text, *name == '_' ? "-" : name, 1);
    }
}

void qn_text_add_variable(qn_text *text, const char *name) {
    qn_text_add(text, "QUENCH_");
    for (; *name != '\0'; name++) {
        qn_text_format(text, "%c", *name >= 'a' && *name <= 'z' ? *name - 'a' + 'A' : *name);
    }
}
