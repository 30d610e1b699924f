/* What `tune` found for a property, as text and as JSON. */
#ifndef QN_REPORT_RACE_H
#define QN_REPORT_RACE_H

#include "study/race.h"

#include <jansson.h>

void qn_text_add_race(qn_text *text, const qn_race *race);
/* One line, with no end. */
void qn_text_add_race_verdict(qn_text *text, const qn_race *race);
/* One item of `properties`. */
json_t *qn_json_of_race(const qn_race *race);

#endif
