/* Drawings of graphs, as SVG within the HTML report. */
#ifndef QN_REPORT_GRAPHS_H
#define QN_REPORT_GRAPHS_H

#include "report/json_values.h"

/* If a value is a graph or a list of structs with the members `from` and `to`, or has one as a
 * member, this draws it. */
void qn_text_add_graphs(qn_text *text, const char *name, const json_t *value);

#endif
