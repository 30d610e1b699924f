#include "base/names.h"

enum {
    /* Longer words are not taken for misspellings. */
    LONGEST_NAME = 63,
    /* One slip makes another word of a shorter name, as from get to set. */
    SHORTEST_NAME = 4
};

static int folded(char character) {
    if (character == '-' || character == ' ') {
        return '_';
    }
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

bool qn_same_name(const char *a, const char *b) {
    while (*a != '\0' && folded(*a) == folded(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

size_t qn_name_place(const char *const *names, const char *name) {
    size_t place = 0;
    while (names[place] != NULL && !qn_same_name(names[place], name)) {
        place++;
    }
    return place;
}

/* Levenshtein's distance. `b` has at most LONGEST_NAME characters. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t len = strlen(b);
    size_t row[LONGEST_NAME + 1];
    for (size_t j = 0; j <= len; j++) {
        row[j] = j;
    }
    for (; *a != '\0'; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= len; j++) {
            const size_t replaced = diagonal + (folded(*a) != folded(b[j - 1]));
            diagonal = row[j];
            row[j] = QN_MIN(replaced, QN_MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[len];
}

const char *qn_closest_name(const char *const *names, const char *wrong) {
    const size_t len = strlen(wrong);
    const char *found = NULL;
    size_t least = len / 4 + 2;
    for (; *names != NULL && len > 2 && len <= LONGEST_NAME; names++) {
        const size_t distance = strstr(*names, wrong) == *names ? 1 : edit_distance(*names, wrong);
        if (distance < least) {
            least = distance;
            found = *names;
        }
    }
    return found;
}

static bool is_letter(char character) {
    return folded(character) >= 'a' && folded(character) <= 'z';
}

/* Whether a character is of the kind that tells siblings apart. */
static bool is_mark(const char *name, size_t at) {
    return (name[at] >= '0' && name[at] <= '9') ||
           (is_letter(name[at]) && (at == 0 || !is_letter(name[at - 1])) &&
            !is_letter(name[at + 1]));
}

bool qn_is_misspelling(const char *word, const char *name) {
    size_t at = 0;
    while (word[at] != '\0' && folded(word[at]) == folded(name[at])) {
        at++;
    }
    const char *typed = word + at;
    const char *meant = name + at;
    if (qn_same_name(typed, meant)) {
        return true;
    }
    if (strlen(name) < SHORTEST_NAME || is_mark(word, at) || is_mark(name, at)) {
        return false;
    }
    const bool both_go_on = typed[0] != '\0' && meant[0] != '\0';
    return (typed[0] != '\0' && qn_same_name(typed + 1, meant)) ||
           (meant[0] != '\0' && qn_same_name(typed, meant + 1)) ||
           (both_go_on && qn_same_name(typed + 1, meant + 1)) ||
           (both_go_on && folded(typed[0]) == folded(meant[1]) &&
            folded(typed[1]) == folded(meant[0]) && qn_same_name(typed + 2, meant + 2));
}

void qn_text_add_choices(qn_text *text, const char *const *names) {
    for (size_t i = 0; names[i] != NULL; i++) {
        qn_text_format(text, "%s%s", i == 0 ? "" : names[i + 1] != NULL ? ", " : " or ", names[i]);
    }
}

void qn_text_add_suggestion(qn_text *text, const char *const *names, const char *wrong) {
    const char *close = qn_closest_name(names, wrong);
    if (close != NULL) {
        qn_text_format(text, "did you mean %s?", close);
    } else {
        qn_text_add(text, names[0] != NULL ? "expected " : "expected none");
        qn_text_add_choices(text, names);
    }
}
