#include "search/course.h"

#include <inttypes.h>
#include <math.h>
#include <unistd.h>

qn_spell qn_course_sum(const qn_course *course, size_t first, size_t end) {
    qn_spell sum = {0};
    for (const qn_spell *spell = course->spells + first; spell < course->spells + end; spell++) {
        const qn_spell earlier = sum;
        sum = *spell;
        sum.steps += earlier.steps;
        sum.losses += earlier.losses;
        sum.accepted_losses += earlier.accepted_losses;
        sum.ties += earlier.ties;
    }
    return sum;
}

static qn_spell *open_spell(qn_course *course) {
    if (course->count > 0 && course->spells[course->count - 1].steps <= course->spell_steps) {
        return &course->spells[course->count - 1];
    }
    if (course->count == QN_COURSE_SPELLS) {
        course->count /= 2;
        course->spell_steps = 2 * course->spell_steps + 1;
        for (size_t i = 0; i < course->count; i++) {
            course->spells[i] = qn_course_sum(course, 2 * i, 2 * i + 2);
        }
    }
    course->spells[course->count] = (qn_spell){0};
    return &course->spells[course->count++];
}

void qn_course_add(qn_course *course, const qn_step_taken *taken) {
    qn_spell *spell = open_spell(course);
    const bool is_loss = taken->score < taken->before && isfinite(taken->before - taken->score) &&
                         taken->move != QN_FRESH_MOVE;
    spell->last_step = taken->step;
    spell->steps++;
    spell->losses += is_loss;
    spell->accepted_losses += is_loss && taken->is_accepted;
    spell->ties += taken->score == (isnan(taken->before) ? taken->best : taken->before);
    spell->score = taken->score;
    spell->best = taken->best;
    spell->temperature = taken->temperature;
    course->loss_logs += is_loss ? log(taken->before - taken->score) : 0;
    course->record_step = taken->is_record ? taken->step : course->record_step;
    if (taken->move < QN_COURSE_MOVES) {
        qn_earnings *earnings = &course->moves[taken->move];
        earnings->tries++;
        earnings->gains += taken->score > taken->before || taken->is_record;
        earnings->records += taken->is_record;
    }
}

/* A case with no utility, or what a strategy does not have, is an empty field. */
static void add_number(qn_text *row, double score, double sign) {
    qn_text_format(row, ",%s",
                   isnan(score) || score == -INFINITY ? ""
                                                      : qn_real_numeral(sign * score + 0.0).text);
}

/* A spreadsheet would run a field that begins as a formula does. */
static void add_text(qn_text *row, const char *text) {
    const bool is_formula = text[0] != '\0' && strchr("=+-@", text[0]) != NULL;
    const bool is_quoted = strpbrk(text, ",\"") != NULL;
    qn_text printable = {0};
    qn_text_add_printable(&printable, text);
    qn_text_format(row, ",%s%s", is_quoted ? "\"" : "", is_formula ? "'" : "");
    for (size_t i = 0; i < printable.len; i++) {
        qn_text_add_bytes(row, "\"", printable.items[i] == '"');
        qn_text_add_bytes(row, &printable.items[i], 1);
    }
    qn_text_add(row, is_quoted ? "\"" : "");
    QN_RELEASE(&printable);
}

bool qn_trace_add(const qn_trace *trace, const qn_step_taken *taken, const char *label,
                  bool minimized, qn_text *scratch) {
    const double sign = minimized ? -1 : 1;
    qn_text_truncate(scratch, 0);
    qn_text_format(scratch, "%" PRIu64, taken->step);
    add_number(scratch, taken->score, sign);
    add_number(scratch, taken->current, sign);
    add_number(scratch, taken->best, sign);
    add_number(scratch, taken->temperature, 1);
    qn_text_format(scratch, ",%d,%s", taken->is_accepted, taken->what);
    add_text(scratch, trace->property);
    qn_text_format(scratch, ",%" PRIu64, trace->search + 1);
    add_text(scratch, label);
    qn_text_add(scratch, "\n");
    return write(trace->descriptor, scratch->items, scratch->len) == (ssize_t)scratch->len;
}
