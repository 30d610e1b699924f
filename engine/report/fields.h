/* The fields of a result, for a codec. docs/formats.md has their JSON. */
#ifndef QN_REPORT_FIELDS_H
#define QN_REPORT_FIELDS_H

#include "report/codec.h"
#include "run/result.h"

const char *qn_cause_name(qn_cause cause);

/* Only a wire passes all of the findings. Neither passes the choices of a reported case. */
void qn_pass_result(qn_codec *codec, qn_result *result);
/* What a shard adds to that. */
void qn_pass_share(qn_codec *codec, qn_result *result);

/* The courses and the studies' figures: figure_fields.c. */
void qn_pass_figures(qn_codec *codec, qn_result *result);
void qn_pass_tuning(qn_codec *codec, qn_tuning_figures *figures);

#endif
