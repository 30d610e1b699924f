/* What was tested. The report gives each label's share of the cases that were not discarded. */
#ifndef QUENCH_LABEL_H
#define QUENCH_LABEL_H

#include <quench/base.h>

QN_BEGIN_DECLS_

/* A property's further labels are counted together. */
#define QN_MAX_SHARES 1000

/* Counts this case, once, under a label: plain text, or with more arguments a format for printf. */
#define qn_label(...)                                                                        \
    QN_TENTH_(__VA_ARGS__, qn_labelf, qn_labelf, qn_labelf, qn_labelf, qn_labelf, qn_labelf, \
              qn_labelf, qn_labelf, qn_label, 0)                                             \
    (__VA_ARGS__)
#define QN_TENTH_(a, b, c, d, e, f, g, h, i, j, ...) j
QN_API_ void(qn_label)(const char *label);
QN_API_ void qn_labelf(const char *format, ...) QN_PRINTF_(1, 2);

/* Labels the case if the condition holds, and requires that of `percent` of the cases.
 *
 * The property fails only when a confidence interval shows that the share is less, which happens by
 * chance once in some millions. Random cases go on past `.tests`, up to 100,000, until that is
 * shown, or that the share is at least nine tenths of what is required. */
QN_API_ void qn_cover(double percent, bool condition, const char *label);

QN_END_DECLS_

#endif
