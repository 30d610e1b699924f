#include "report/race.h"

#include "report/json.h"

#include <inttypes.h>
#include <math.h>

static const qn_entrant *ranked(const qn_race *race, size_t rank) {
    return &race->entrants.items[race->ranking.items[rank]];
}

void qn_text_add_race_verdict(qn_text *text, const qn_race *race) {
    if (race->fresh_seeds > 0) {
        qn_text_format(text,
                       "on %" PRIu64 " fresh seeds the leader won %" PRIu64 " and lost %" PRIu64
                       " against the default: ",
                       race->fresh_seeds, race->wins, race->losses);
    }
    qn_text_add(text, race->beats_default
                          ? "it beats the default"
                          : "nothing beats the default beyond the noise, so the default is kept");
}

void qn_text_add_race(qn_text *text, const qn_race *race) {
    qn_text_add_line(text, "%s: %zu ways to search, in %" PRIu64 " searches",
                     race->entrants.items[0].trial.property->name, race->entrants.len,
                     race->searches);
    qn_text_format(text, "    %24s %8s %6s\n", "best utility (95%)", "at step", "seeds");
    for (size_t rank = 0; rank < race->ranking.len; rank++) {
        const qn_entrant *entrant = ranked(race, rank);
        const qn_standing standing = qn_standing_of(race, entrant);
        qn_text utility = {0};
        qn_text_format(&utility,
                       isnan(standing.mean)                             ? "-"
                       : isnan(standing.margin)                         ? "%.5g"
                       : standing.margin >= 10 && standing.margin < 1e5 ? "%.5g +/- %.0f"
                                                                        : "%.5g +/- %.2g",
                       standing.mean, standing.margin);
        qn_text_format(text, "    %24s %8.0f %6zu  ", utility.items, standing.mean_step,
                       entrant->finishes.len);
        qn_text_add_printable(text, entrant->name.items);
        qn_text_add(text, entrant == race->entrants.items ? " (the default)" : "");
        if (standing.breaks > 0) {
            qn_text_add(text, "; it broke the property ");
            qn_text_add_count(text, standing.breaks, "time");
        }
        qn_text_add(text, "\n");
        QN_RELEASE(&utility);
    }
    qn_text_add(text, "    ");
    qn_text_add_race_verdict(text, race);
    qn_text_add(text, "\n");
}

json_t *qn_json_of_race(const qn_race *race) {
    json_t *ranking = json_array();
    for (size_t rank = 0; rank < race->ranking.len; rank++) {
        const qn_entrant *entrant = ranked(race, rank);
        const qn_standing standing = qn_standing_of(race, entrant);
        json_array_append_new(ranking, json_pack("{sosbsosososIsI}", "settings",
                                                 qn_json_of_string(entrant->name.items), "default",
                                                 entrant == race->entrants.items, "mean",
                                                 qn_json_of_number(standing.mean), "margin",
                                                 qn_json_of_number(standing.margin), "step",
                                                 qn_json_of_number(round(standing.mean_step)),
                                                 "seeds", (json_int_t)entrant->finishes.len,
                                                 "breaks", (json_int_t)standing.breaks));
    }
    qn_text verdict = {0};
    qn_text_add_race_verdict(&verdict, race);
    json_t *object = json_pack(
        "{sosss{sosIsIsIsIsbss}}", "name",
        qn_json_of_string(race->entrants.items[0].trial.property->name), "status", "passed",
        "tuning", "ranking", ranking, "searches", (json_int_t)race->searches, "fresh_seeds",
        (json_int_t)race->fresh_seeds, "wins", (json_int_t)race->wins, "losses",
        (json_int_t)race->losses, "beats_default", race->beats_default, "verdict", verdict.items);
    QN_RELEASE(&verdict);
    return object;
}
