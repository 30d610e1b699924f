/* The entrants of a race: the default, the settings in force, and each point of a grid. */
#ifndef QN_TUNE_GRID_H
#define QN_TUNE_GRID_H

#include "tune/race.h"

enum {
    QN_MOST_ENTRANTS = 500
};

/* A grid is a config whose values may be lists, and that has only a strategy and its keys or moves.
 */
bool qn_check_grid(const qn_source *grid, qn_text *error);

/* Without a grid, temperatures are tried round the losses of a first search. On failure this sets
 * the race's error. */
void qn_race_enter(qn_race *race, const qn_trial *trial, const qn_overrides *overrides,
                   const qn_source *grid);

/* Enters what lies round one entrant: its numbers higher and lower, other weights for the moves,
 * and another entrant's settings with its own. Of a user's grid, it only goes on past an edge. */
void qn_race_enter_near(qn_race *race, size_t place, size_t other_place);

#endif
