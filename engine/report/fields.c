#include "report/fields.h"

#include "archive/entries.h"
#include "base/names.h"
#include "case/values.h"
#include "report/json_values.h"
#include "report/terminal.h"
#include "search/wires.h"

#include <math.h>

static const char *const causes[QN_CAUSE_COUNT + 1] = {
    "assertion", "deadlock", "signal", "stack_overflow", "exit",     "address", "undefined",
    "race",      "leak",     "hang",   "memory",         "coverage", "growth",  "regression"};

const char *qn_cause_name(qn_cause cause) {
    return causes[cause];
}

static const char *get_string(qn_codec *codec, const char *key) {
    const char *string = json_string_value(qn_get_json(codec, key));
    return string != NULL ? string : "";
}

/* For JSON: the tokens of one kind, as an array of strings. */
static void pass_asides(qn_codec *codec, const char *key, qn_printed *printed, qn_token_kind kind) {
    qn_codec list;
    const size_t count = qn_pass_list(codec, key, 0, &list);
    for (size_t i = 0; i < count; i++) {
        qn_print_token(printed, kind, get_string(&list, NULL));
    }
    for (size_t at = 0; at < printed->stream.len && !codec->is_reading;) {
        const qn_token token = qn_printed_read(printed, &at);
        if (token.kind == kind) {
            qn_put_json(&list, NULL, qn_json_of_text(token.text, token.len));
        }
    }
}

/* A result of 0.2 has its hottest places as a last note too. */
static void pass_notes(qn_codec *codec, qn_printed *printed) {
    if (codec->is_reading && json_array_size(qn_get_json(codec, "hottest")) > 0) {
        json_t *notes = qn_get_json(codec, "notes");
        const size_t last = json_array_size(notes) - 1;
        const char *note = json_string_value(json_array_get(notes, last));
        if (note != NULL && strncmp(note, "hottest: ", strlen("hottest: ")) == 0) {
            json_array_remove(notes, last);
        }
    }
    pass_asides(codec, "hottest", printed, QN_TOKEN_HOTTEST);
    pass_asides(codec, "notes", printed, QN_TOKEN_NOTE);
}

/* For JSON, where a case's values may be under one of several keys. */
static void pass_values(qn_codec *codec, const char *key, qn_reported_case *reported,
                        bool belongs_here) {
    if (qn_reads_json(codec)) {
        qn_values_from_json(reported, qn_get_json(codec, key));
    } else if (qn_writes_json(codec)) {
        qn_put_json(codec, key, belongs_here ? qn_json_of_values(reported) : json_null());
    }
}

static void pass_case(qn_codec *codec, qn_reported_case *reported) {
    if (codec->wire != NULL) {
        qn_wire_flag(codec->wire, &reported->is_set);
        qn_wire_text(codec->wire, &reported->printed.stream);
        QN_WIRE(codec->wire, reported->size);
        QN_WIRE(codec->wire, reported->shrinks);
        QN_WIRE(codec->wire, reported->shrink_ending);
    } else {
        pass_notes(codec, &reported->printed);
    }
    qn_pass_text(codec, "explanation", &reported->explanation);
    qn_pass_text(codec, "saved", &reported->path);
    qn_codec shrinking;
    bool is_cut_short = reported->shrink_ending != QN_SHRUNK_FULLY;
    qn_pass_object(codec, "shrinking", true, &shrinking);
    qn_pass_count(&shrinking, "runs", &reported->shrink_runs);
    qn_pass_count(&shrinking, "runs_to_result", &reported->runs_to_last_shrink);
    qn_pass_flag(&shrinking, "cut_short", &is_cut_short);
    if (qn_reads_json(codec) && is_cut_short) {
        reported->shrink_ending = QN_SHRUNK_OUT_OF_RUNS;
    }
}

static void write_rating(qn_codec *codec, const qn_rating *rating) {
    qn_put_json(codec, "goal", json_string(rating->minimized ? "minimize" : "maximize"));
    qn_put_json(codec, "best", qn_json_of_number(qn_utility_of(rating)));
    qn_put_json(codec, "spread",
                rating->samples > 0 ? qn_json_of_number(rating->spread) : json_null());
    qn_put_json(codec, "samples", json_integer(QN_MAX(rating->samples, 1)));
    qn_put_json(codec, "step", qn_json_of_count(rating->step));
}

/* Hot spots are told apart by their places, and other targets by their labels. */
static void read_rating(qn_codec *codec, qn_record *record) {
    qn_rating *rating = &record->rating;
    const bool is_hot_spot = record->place.len > 0;
    uint64_t samples = 0;
    rating->kind = is_hot_spot ? QN_FEATURE_BLOCK_COUNT : QN_FEATURE_OBJECTIVE;
    rating->id = qn_target_id(is_hot_spot ? record->place.items : record->label.items);
    rating->minimized = strcmp(get_string(codec, "goal"), "minimize") == 0;
    qn_pass_number(codec, "best", &rating->score);
    qn_pass_number(codec, "spread", &rating->spread);
    qn_pass_count(codec, "samples", &samples);
    qn_pass_count(codec, "step", &rating->step);
    rating->score = qn_utility_of(rating);
    rating->samples = isnan(rating->spread) ? 0 : (uint32_t)samples;
    rating->spread = isnan(rating->spread) ? 0 : rating->spread;
}

static void pass_target(qn_codec *codec, qn_target_result *target) {
    qn_pass_text(codec, "label", &target->record.label);
    qn_pass_text(codec, "place", &target->record.place);
    if (codec->wire != NULL) {
        qn_wire_rating(codec->wire, &target->record.rating);
    } else {
        pass_asides(codec, "callers", &target->best.printed, QN_TOKEN_CALLER);
        codec->is_reading ? read_rating(codec, &target->record)
                          : write_rating(codec, &target->record.rating);
    }
    pass_values(codec, "values", &target->best, true);
    pass_case(codec, &target->best);
}

static void pass_axis(qn_codec *codec, qn_axis *axis) {
    char goal[16];
    (void)snprintf(goal, sizeof goal, "%s", axis->minimized ? "minimize" : "maximize");
    qn_pass_text(codec, "label", &axis->label);
    qn_pass_chars(codec, "goal", goal, sizeof goal);
    axis->minimized = strcmp(goal, "minimize") == 0;
}

static void pass_trade_off(qn_codec *codec, qn_trade_off *point) {
    qn_pass_numbers(codec, "utilities", &point->utilities);
    qn_pass_count(codec, "step", &point->step);
    pass_values(codec, "values", &point->reported, true);
    pass_case(codec, &point->reported);
}

static void pass_tally(qn_codec *codec, qn_tally *tally) {
    qn_pass_count(codec, "cases", &tally->cases);
    qn_pass_count(codec, "discards", &tally->discards);
    qn_pass_count(codec, "outside_domain", &tally->outside_domain);
    qn_pass_count(codec, "nans", &tally->nans);
}

static void pass_class(qn_codec *codec, qn_class_count *counted) {
    double required = counted->required > 0 ? counted->required : NAN;
    qn_pass_flag(codec, "is_command", &counted->is_command);
    qn_pass_text(codec, "label", &counted->label);
    if (qn_writes_json(codec) && counted->label.len == 0) {
        qn_put_json(codec, "label", json_string(""));
    }
    qn_pass_count(codec, "cases", &counted->count);
    qn_pass_number(codec, "required_percent", &required);
    counted->required = required > 0 ? required : 0;
}

static void write_verdict(qn_codec *codec, qn_verdict *verdict, bool has_held) {
    qn_put_json(codec, "message",
                has_held ? json_null()
                         : qn_json_of_text(verdict->message, strlen(verdict->message)));
    qn_put_json(codec, "cause",
                verdict->kind == QN_VERDICT_FAILED ? json_string(causes[verdict->cause])
                                                   : json_null());
    qn_pass_chars(codec, "file", verdict->file, sizeof verdict->file);
    qn_put_json(codec, "line", json_integer(verdict->line));
}

static void read_verdict(qn_codec *codec, qn_verdict *verdict) {
    const size_t cause = qn_name_place(causes, get_string(codec, "cause"));
    if (cause < QN_CAUSE_COUNT) {
        verdict->kind = QN_VERDICT_FAILED;
        verdict->cause = (qn_cause)cause;
    }
    qn_pass_chars(codec, "message", verdict->message, sizeof verdict->message);
    qn_pass_chars(codec, "file", verdict->file, sizeof verdict->file);
    verdict->line = (int)json_integer_value(qn_get_json(codec, "line"));
}

static void pass_verdict(qn_codec *codec, qn_verdict *verdict, bool has_held) {
    if (codec->wire != NULL) {
        qn_wire_verdict(codec->wire, verdict);
        qn_wire_chars(codec->wire, verdict->file, sizeof verdict->file);
        QN_WIRE(codec->wire, verdict->line);
    } else {
        codec->is_reading ? read_verdict(codec, verdict) : write_verdict(codec, verdict, has_held);
    }
}

static void pass_failure(qn_codec *codec, qn_failure *failure) {
    pass_verdict(codec, &failure->verdict, false);
    pass_values(codec, "counterexample", &failure->reported, true);
    pass_case(codec, &failure->reported);
}

static void pass_name_and_status(qn_codec *codec, qn_result *result) {
    qn_pass_text(codec, "name", &result->name);
    char status[16];
    (void)snprintf(status, sizeof status, "%s", qn_status_name(result->status));
    qn_pass_chars(codec, "status", status, sizeof status);
    result->status = qn_status_named(status);
}

static void pass_description(qn_codec *codec, qn_result *result) {
    qn_text description = {0};
    qn_text_add(&description,
                result->head_len > 0 ? result->name.items + result->head_len + 1 : "");
    qn_pass_text(codec, "description", &description);
    if (description.len > 0 && description.len < result->name.len) {
        result->head_len = result->name.len - description.len - 1;
    }
    QN_RELEASE(&description);
}

/* What JSON has of the findings and the verdict. */
static void pass_outcome_as_json(qn_codec *codec, qn_result *result) {
    pass_tally(codec, &result->findings.tally);
    if (!codec->is_reading) {
        qn_put_json(codec, "best",
                    result->targets.len > 0
                        ? qn_json_of_number(qn_utility_of(&result->targets.items[0].record.rating))
                        : json_null());
    }
    pass_values(codec, "counterexample", &result->final, !qn_has_held(result));
    pass_values(codec, "found", &result->final, qn_has_held(result) && result->growth == NULL);
    QN_PASS_EACH(codec, "labels", &result->findings.classes.list, pass_class);
    qn_pass_text(codec, "remarks", &result->findings.remarks);
    uint64_t *blocks = &result->blocks_reached;
    *blocks > 0 || codec->is_reading ? qn_pass_count(codec, "blocks_reached", blocks)
                                     : qn_put_json(codec, "blocks_reached", json_null());
}

static void pass_outcome_on_wire(qn_wire *wire, qn_result *result) {
    qn_wire_findings(wire, &result->findings);
    qn_wire_flag(wire, &result->is_replay);
    QN_WIRE(wire, result->max_size);
    QN_WIRE(wire, result->random_best);
    QN_WIRE(wire, result->blocks_reached);
}

void qn_pass_result(qn_codec *codec, qn_result *result) {
    pass_name_and_status(codec, result);
    if (result->tuning != NULL || codec->is_reading || codec->wire != NULL) {
        QN_PASS_OPTIONAL(codec, "tuning", result->tuning, qn_pass_tuning);
    }
    if (result->tuning != NULL) {
        return;
    }
    pass_description(codec, result);
    qn_pass_flag(codec, "expected_failure", &result->has_failed_as_expected);
    qn_pass_count(codec, "seed", &result->seed);
    if (codec->wire != NULL) {
        pass_outcome_on_wire(codec->wire, result);
    } else {
        pass_outcome_as_json(codec, result);
    }
    pass_verdict(codec, &result->verdict, qn_has_held(result));
    pass_case(codec, &result->final);
    QN_PASS_EACH(codec, "other_failures", &result->other_failures, pass_failure);
    qn_pass_text(codec, "strategy", &result->strategy);
    qn_pass_count(codec, "searches", &result->searches);
    QN_PASS_EACH(codec, "targets", &result->targets, pass_target);
    qn_codec front;
    if (qn_pass_object(codec, "front", result->axes.len > 0, &front)) {
        QN_PASS_EACH(&front, "axes", &result->axes, pass_axis);
        QN_PASS_EACH(&front, "points", &result->trade_offs, pass_trade_off);
    }
    qn_pass_figures(codec, result);
    qn_pass_text(codec, "output", &result->output);
    qn_codec list;
    QN_PASS_LEN(codec, "attachments", &result->attachments, &list);
    for (size_t i = 0; i < result->attachments.len; i++) {
        qn_pass_text(&list, NULL, &result->attachments.items[i]);
    }
    const bool stands_in = qn_writes_json(codec) && result->replay.len == 0;
    qn_pass_text(codec, "replay", stands_in ? &result->rerun : &result->replay);
    qn_pass_text(codec, "rerun", &result->rerun);
}

static void pass_part(qn_codec *codec, qn_part *part) {
    qn_pass_count(codec, "index", &part->index);
    qn_pass_flag(codec, "ends", &part->ends);
    QN_PASS_EACH(codec, "targets", &part->targets, pass_target);
    pass_tally(codec, &part->tally);
    QN_PASS_EACH(codec, "labels", &part->classes.list, pass_class);
    qn_codec list;
    QN_PASS_LEN(codec, "blocks", &part->blocks, &list);
    for (size_t i = 0; i < part->blocks.len; i++) {
        qn_pass_count(&list, NULL, &part->blocks.items[i]);
    }
}

void qn_pass_share(qn_codec *codec, qn_result *result) {
    qn_pass_count(codec, "position", &result->position);
    QN_PASS_EACH(codec, "parts", &result->parts, pass_part);
}
