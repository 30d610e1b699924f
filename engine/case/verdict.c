/* quench/verdict.h: assertions and assumptions. */
#include "case/threads.h"

#include "choice/scalar.h"

#include <float.h>
#include <inttypes.h>

/* The first verdict of a case stands. Another thread of the case cannot leave it, and goes on. */
static void give(const char *function, const qn_verdict *verdict) {
    qn_running *run = qn_current;
    if (run == NULL) {
        qn_post_verdict(function, verdict);
        return;
    }
    if (run->outcome->verdict.kind == QN_VERDICT_PASSED) {
        run->outcome->verdict = *verdict;
    }
    qn_leave(run);
}

void qn_fail_(const char *file, int line, const char *format, ...) {
    qn_verdict verdict;
    va_list arguments;
    va_start(arguments, format);
    qn_verdict_vset(&verdict, QN_VERDICT_FAILED, file, line, format, arguments);
    va_end(arguments);
    give("QN_ASSERT", &verdict);
}

void qn_fail_later_(const char *file, int line, const char *message) {
    qn_verdict failure;
    qn_verdict_set(&failure, QN_VERDICT_FAILED, file, line, "%s", message);
    qn_fail_in_passing(&failure);
}

void qn_discard_(const char *file, int line, const char *condition) {
    qn_verdict verdict;
    qn_verdict_set(&verdict, QN_VERDICT_DISCARDED, file, line, "the assumption %s was false",
                   condition);
    give("qn_assume", &verdict);
}

void qn_found_(const char *file, int line) {
    qn_verdict verdict;
    qn_verdict_set(&verdict, QN_VERDICT_FOUND, file, line, "found");
    give("qn_found", &verdict);
}

void qn_uncaught_(const char *what) {
    const qn_running *run = qn_running_for("qn_uncaught_");
    if (run != NULL && run->outcome->verdict.kind == QN_VERDICT_PASSED) {
        qn_verdict_set(&run->outcome->verdict, QN_VERDICT_FAILED, NULL, 0, "uncaught exception: %s",
                       what);
    }
}

#define ORDER(left, right)           \
    ((left) < (right)    ? QN_LESS_  \
     : (left) > (right)  ? QN_MORE_  \
     : (left) == (right) ? QN_EQUAL_ \
                         : QN_UNORDERED_)

static bool is_address(qn_operand_ operand) {
    return operand.kind == QN_OPERAND_STRING_ || operand.kind == QN_OPERAND_POINTER_;
}

static bool is_text(qn_operand_ operand) {
    return operand.kind == QN_OPERAND_STRING_ && operand.value.as_string != NULL;
}

static bool is_negative(qn_operand_ operand) {
    return operand.kind == QN_OPERAND_SIGNED_ && operand.value.as_signed < 0;
}

static uint64_t bits_of(qn_operand_ operand) {
    return is_address(operand) ? (uintptr_t)operand.value.as_pointer : operand.value.as_unsigned;
}

static long double real_of(qn_operand_ operand) {
    if (operand.kind == QN_OPERAND_REAL_) {
        return (long double)operand.value.as_real + operand.rest;
    }
    return is_negative(operand) ? (long double)operand.value.as_signed
                                : (long double)bits_of(operand);
}

static int order_of(qn_operand_ left, qn_operand_ right) {
    if (is_text(left) && is_text(right)) {
        const int order = strcmp(left.value.as_string, right.value.as_string);
        return ORDER(order, 0);
    }
    if (left.kind == QN_OPERAND_REAL_ || right.kind == QN_OPERAND_REAL_) {
        return ORDER(real_of(left), real_of(right));
    }
    if (is_negative(left) != is_negative(right)) {
        return is_negative(left) ? QN_LESS_ : QN_MORE_;
    }
    return ORDER(bits_of(left), bits_of(right));
}

static void add_operand(qn_text *text, qn_operand_ operand) {
    if (is_text(operand)) {
        qn_text_add_quoted(text, operand.value.as_string, strlen(operand.value.as_string));
    } else if (is_address(operand)) {
        /* An address would differ between two runs with one seed. */
        qn_text_add(text, operand.value.as_pointer != NULL ? "(a pointer)" : "NULL");
    } else if (operand.kind == QN_OPERAND_REAL_) {
        if (operand.rest == 0) {
            qn_text_add(text, qn_real_numeral(operand.value.as_real).text);
        } else {
            qn_text_format(text, "%.*Lg", LDBL_DECIMAL_DIG, real_of(operand));
        }
    } else if (is_negative(operand)) {
        qn_text_format(text, "%" PRId64, operand.value.as_signed);
    } else {
        qn_text_format(text, "%" PRIu64, operand.value.as_unsigned);
    }
}

/* How far apart two numbers are, or two texts at the first byte that differs. 0 if that is not
 * known. */
static double distance_of(qn_operand_ left, qn_operand_ right) {
    if (is_text(left) && is_text(right)) {
        const char *a = left.value.as_string;
        const char *b = right.value.as_string;
        size_t same = 0;
        while (a[same] != '\0' && a[same] == b[same]) {
            same++;
        }
        return (UCHAR_MAX + 1.0 + abs(a[same] - b[same])) / (UCHAR_MAX + 1) / exp2((double)same);
    }
    const double distance = (double)fabsl(real_of(left) - real_of(right));
    return is_address(left) || is_address(right) || !isfinite(distance) ? 0 : distance;
}

/* A feature of one comparison that rises from 0 to 1 as its sides come together, at any scale. */
static void give_nearness(qn_running *run, double distance, const char *text, int line) {
    const uint64_t id = qn_hash_mix(qn_hash_string(text), (uint64_t)line);
    const double nearness = 1 - (double)qn_real(distance).integer / 0x1p63;
    qn_give_feature(run->outcome, (qn_feature){id, nearness, QN_FEATURE_STATE});
}

void qn_assume_order_(qn_operand_ left, qn_operand_ right, int orders, const char *text,
                      const char *file, int line) {
    qn_outcome *outcome = qn_current != NULL ? qn_current->outcome : NULL;
    const bool holds = (order_of(left, right) & orders) != 0;
    if (outcome != NULL && outcome->verdict.kind == QN_VERDICT_PASSED) {
        outcome->assumptions += holds;
        outcome->shortfall = holds ? 0 : distance_of(left, right);
    }
    if (!holds) {
        qn_discard_(file, line, text);
    }
}

void qn_compare_(qn_operand_ left, qn_operand_ right, int orders, const char *relation,
                 const char *text, const char *file, int line) {
    if ((order_of(left, right) & orders) != 0) {
        if (qn_current != NULL && qn_current->input->is_guided && orders != QN_EQUAL_) {
            give_nearness(qn_current, distance_of(left, right), text, line);
        }
        return;
    }
    qn_text sides = {0};
    add_operand(&sides, left);
    qn_text_format(&sides, " %s ", relation);
    add_operand(&sides, right);
    qn_verdict verdict;
    qn_verdict_set(&verdict, QN_VERDICT_FAILED, file, line, "%s is false: %s", text,
                   qn_text_string(&sides));
    QN_RELEASE(&sides);
    give("QN_ASSERT", &verdict);
}
