/* Moves that build each part from earlier ones. The worst case of a recursive algorithm is often
 * its own recurrence, run backwards; and no small edit of another case leads there. */
#include "mutate/move.h"

enum {
    MOST_LETTERS = 3,
    LONGEST_IMAGE = 3,
    MOST_TERMS = 128
};

static bool is_plain_integer(const qn_shape *shape) {
    return shape->kind == QN_NODE_INTEGER && qn_is_number(shape) &&
           (shape->flags & QN_SHAPE_CHARACTER) == 0;
}

/* From 1 and 1 or 2, each term is a times the last, plus b times the one before, plus c. Returns
 * how many are at most `most`. */
static uint32_t make_terms(qn_rng *rng, long double most, long double terms[MOST_TERMS]) {
    const long double a = 1 + qn_rng_one_in(rng, 3);
    const long double b = a == 1 || qn_rng_one_in(rng, 2);
    const long double c = qn_rng_one_in(rng, 4);
    terms[0] = 1;
    terms[1] = 1 + qn_rng_below(rng, 2);
    uint32_t count = 2;
    for (; count < MOST_TERMS && a * terms[count - 1] + b * terms[count - 2] + c <= most; count++) {
        terms[count] = a * terms[count - 1] + b * terms[count - 2] + c;
    }
    return count;
}

static void set_term(qn_edit *edit, qn_place place, long double term) {
    const qn_shape *shape = qn_shape_at(edit->tree, place.node);
    qn_set_value(edit->tree, place, qn_clamp(shape, qn_value_of_number(shape, term)));
}

/* Gives an integer, and the like ones beside it, the terms of a recurrence. They go up to the bound
 * if they are few, and down to the start if they are many. */
static bool recur(qn_edit *edit) {
    const qn_tree *tree = edit->tree;
    const qn_shape *shape = qn_shape_at(tree, edit->place.node);
    if (!is_plain_integer(shape) || qn_width(shape) <= UINT8_MAX) {
        return false;
    }
    const bool goes_on = edit->scale % 2 == 0;
    qn_place places[MOST_TERMS] = {{0}};
    uint32_t count = 0;
    for (qn_place place = edit->place;
         count < MOST_TERMS && place.node > 0 && qn_has_place(tree, place);
         place = goes_on ? qn_next_place(tree, place) : qn_previous_place(tree, place)) {
        const qn_shape *own = qn_shape_at(tree, place.node);
        if (qn_is_scalar(own) && !qn_is_like(own, shape)) {
            break;
        }
        places[count] = place;
        count += qn_is_like(own, shape);
    }
    long double terms[MOST_TERMS];
    const uint32_t made = make_terms(&edit->rng, qn_number_of(shape, shape->max), terms);
    const bool falls = edit->scale < QN_SCALES / 2;
    count = QN_MIN(count, made);
    for (uint32_t i = 0; i < count; i++) {
        set_term(edit, places[i], terms[falls ? made - 1 - i : i]);
    }
    edit->work += made;
    return true;
}

/* Makes the row the word that comes of replacing each letter by a short word, again and again, as
 * a -> ab and b -> a give Fibonacci's. The letters are items that it has. */
static bool unfold(qn_edit *edit) {
    qn_rng *rng = &edit->rng;
    const uint32_t len = edit->row.count > 1 ? qn_edit_count(edit) : 0;
    if (len <= 2 * LONGEST_IMAGE) {
        return false;
    }
    const uint32_t letter_count = qn_rng_one_in(rng, 4) ? MOST_LETTERS : 2;
    size_t letters[MOST_LETTERS];
    uint32_t images[MOST_LETTERS][LONGEST_IMAGE];
    uint32_t lens[MOST_LETTERS];
    for (uint32_t letter = 0; letter < letter_count; letter++) {
        letters[letter] = letter == 0 ? edit->item : qn_rng_below(rng, edit->row.count);
        lens[letter] = (letter == 0 ? 2U : 1U) + qn_rng_one_in(rng, letter == 0 ? 4 : 2);
        for (uint32_t i = 0; i < LONGEST_IMAGE; i++) {
            images[letter][i] = letter == 0 && i < 2 ? i : qn_rng_below(rng, letter_count);
        }
    }
    /* The word begins with its own image, so it is read while it is written. */
    size_t *word = qn_edit_order(edit, len);
    word[0] = 0;
    for (uint32_t read = 0, written = 0; written < len; read++) {
        for (uint32_t i = 0; i < lens[word[read]] && written < len; i++) {
            word[written++] = images[word[read]][i];
        }
    }
    for (uint32_t i = 0; i < len; i++) {
        word[i] = letters[word[i]];
    }
    qn_items_gather(&edit->items, &edit->row, 0, word, len);
    return qn_edit_replace(edit, (qn_range){0, QN_MIN(len, edit->row.count)});
}

const qn_move qn_move_recur = {recur, QN_SITE_SCALAR, QN_HAS_NUMBER, NULL};
const qn_move qn_move_unfold = {unfold, QN_SITE_ROW, QN_HAS_ROW, NULL};
