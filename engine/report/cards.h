/* A card of the HTML report for each slow family, and for each change between two versions. */
#ifndef QN_REPORT_CARDS_H
#define QN_REPORT_CARDS_H

#include "run/figures.h"

void qn_text_add_family_cards(qn_text *text, const qn_growth_figures *growth);
void qn_text_add_change_cards(qn_text *text, const qn_comparison_figures *comparison);

#endif
