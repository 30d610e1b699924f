#include "run/figures.h"

#include "base/file.h"
#include "feedback/places.h"

#include <math.h>
#include <sys/stat.h>

static int compare_harms(const void *a, const void *b) {
    const qn_slow_family *first = a;
    const qn_slow_family *second = b;
    const double keys[][2] = {
        {first->is_accepted, second->is_accepted},
        {!isnan(first->exponent), !isnan(second->exponent)},
        {second->exponent, first->exponent},
        {fmin(first->second_size, INFINITY), fmin(second->second_size, INFINITY)}};
    for (size_t i = 0; i < QN_COUNT(keys); i++) {
        if (keys[i][0] < keys[i][1] || keys[i][0] > keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return strcmp(qn_text_string(&first->pattern), qn_text_string(&second->pattern));
}

void qn_sort_families(qn_slow_families *families) {
    if (families->len > 0) {
        qsort(families->items, families->len, sizeof *families->items, compare_harms);
    }
}

static bool share_cause(const qn_slow_family *a, const qn_slow_family *b) {
    return strcmp(qn_text_string(&a->label), qn_text_string(&b->label)) == 0 &&
           a->is_accepted == b->is_accepted &&
           (a->place.len > 0 && b->place.len > 0
                ? qn_is_same_cause(&a->place, &a->callers, &b->place, &b->callers)
                : strcmp(qn_text_string(&a->pattern), qn_text_string(&b->pattern)) == 0);
}

/* Leaves `from` with nothing that `to` lacks, to be released. */
static void fold(qn_slow_family *to, qn_slow_family *from) {
    qn_way *way = QN_PUSH(&to->ways);
    *way = (qn_way){0};
    QN_SWAP(&way->pattern, &from->pattern);
    QN_SWAP(&way->path, &from->path);
    QN_EXTEND(&to->ways, from->ways.items, from->ways.len);
    QN_EXTEND(&to->files, from->files.items, from->files.len);
    from->ways.len = from->files.len = 0;
    to->held_back += from->held_back;
}

void qn_rank_families(qn_slow_families *families) {
    qn_sort_families(families);
    size_t kept = 0;
    for (qn_slow_family *each = families->items; each < QN_END(families); each++) {
        qn_slow_family *worse = families->items;
        while (worse < families->items + kept &&
               !(qn_has_line(qn_text_string(&each->place)) && each->least_n == 0 &&
                 each->exponent < worse->exponent && share_cause(worse, each))) {
            worse++;
        }
        if (worse < families->items + kept) {
            fold(worse, each);
            qn_family_release(each);
        } else {
            families->items[kept++] = *each;
        }
    }
    families->len = kept;
}

void qn_families_absorb(qn_slow_families *families, qn_slow_families *others) {
    const size_t own = families->len;
    for (qn_slow_family *other = others->items; other < QN_END(others); other++) {
        bool is_new = true;
        for (size_t i = 0; i < own; i++) {
            is_new &= !share_cause(&families->items[i], other);
        }
        if (is_new) {
            *QN_PUSH(families) = *other;
            *other = (qn_slow_family){0};
        }
    }
    qn_sort_families(families);
}

static int compare_changes(const void *a, const void *b) {
    const qn_change *first = a;
    const qn_change *second = b;
    const int by_harm = (first->harm < second->harm) - (first->harm > second->harm);
    return first->fails != second->fails ? second->fails - first->fails
           : by_harm != 0                ? by_harm
                          : strcmp(qn_text_string(&first->input), qn_text_string(&second->input));
}

void qn_sort_changes(qn_changes *changes) {
    if (changes->len > 0) {
        qsort(changes->items, changes->len, sizeof *changes->items, compare_changes);
    }
}

void qn_read_listing(qn_listing *listing, const qn_text *source, const qn_text *place) {
    enum {
        LINES_ROUND = 3,
        MOST_LINE_BYTES = 160,
        MOST_FILE_BYTES = 1 << 24
    };
    const char *own = qn_text_string(place);
    struct stat file;
    qn_text bytes = {0};
    qn_text error = {0};
    if (listing->lines.len == 0 && qn_has_line(own) && stat(qn_text_string(source), &file) == 0 &&
        S_ISREG(file.st_mode) && qn_read_file(source->items, MOST_FILE_BYTES, &bytes, &error)) {
        listing->line = (uint64_t)qn_line_of_place(own);
        listing->first_line = listing->line > LINES_ROUND ? listing->line - LINES_ROUND : 1;
        const char *at = qn_text_string(&bytes);
        for (uint64_t line = 1; *at != '\0' && line <= listing->line + LINES_ROUND; line++) {
            if (line >= listing->first_line) {
                *QN_PUSH(&listing->lines) = (qn_text){0};
                qn_text_add_bytes(QN_LAST(&listing->lines), at,
                                  QN_MIN(strcspn(at, "\r\n"), qn_fitting_len(at, MOST_LINE_BYTES)));
            }
            at += strcspn(at, "\n");
            at += *at == '\n';
        }
    }
    QN_RELEASE(&bytes);
    QN_RELEASE(&error);
}

void qn_change_release(qn_change *change) {
    qn_text *texts[] = {&change->kind,   &change->summary, &change->input,  &change->place,
                        &change->source, &change->path,    &change->command};
    for (size_t i = 0; i < QN_COUNT(texts); i++) {
        QN_RELEASE(texts[i]);
    }
    qn_texts_release(&change->callers);
    qn_texts_release(&change->listing.lines);
}

void qn_comparison_figures_free(qn_comparison_figures *figures) {
    if (figures != NULL) {
        for (size_t i = 0; i < figures->changes.len; i++) {
            qn_change_release(&figures->changes.items[i]);
        }
        QN_RELEASE(&figures->changes);
        QN_RELEASE(&figures->cost);
    }
    free(figures);
}

void qn_course_release(qn_course *course) {
    QN_RELEASE(&course->steps);
    QN_RELEASE(&course->utilities);
    QN_RELEASE(&course->bests);
    QN_RELEASE(&course->temperatures);
}

void qn_cost_curve_release(qn_cost_curve *curve) {
    QN_RELEASE(&curve->growth);
    QN_RELEASE(&curve->doubt);
    QN_RELEASE(&curve->costs);
    QN_RELEASE(&curve->fitted);
}

void qn_family_release(qn_slow_family *family) {
    QN_RELEASE(&family->growth);
    QN_RELEASE(&family->pattern);
    QN_RELEASE(&family->label);
    QN_RELEASE(&family->place);
    QN_RELEASE(&family->source);
    qn_texts_release(&family->callers);
    qn_texts_release(&family->listing.lines);
    QN_RELEASE(&family->allowed);
    QN_RELEASE(&family->command);
    QN_RELEASE(&family->why);
    QN_RELEASE(&family->sizes);
    QN_RELEASE(&family->costs);
    QN_RELEASE(&family->totals);
    QN_RELEASE(&family->path);
    for (qn_way *each = family->ways.items; each < QN_END(&family->ways); each++) {
        QN_RELEASE(&each->pattern);
        QN_RELEASE(&each->path);
    }
    QN_RELEASE(&family->ways);
    qn_texts_release(&family->files);
    qn_tree_release(&family->member);
}

void qn_families_release(qn_slow_families *families) {
    for (size_t i = 0; i < families->len; i++) {
        qn_family_release(&families->items[i]);
    }
    QN_RELEASE(families);
}

void qn_growth_figures_free(qn_growth_figures *figures) {
    if (figures != NULL) {
        qn_families_release(&figures->families);
        for (size_t i = 0; i < QN_PILES; i++) {
            qn_texts_release(&figures->piles[i]);
        }
        QN_RELEASE(&figures->sizes);
        qn_cost_curve_release(&figures->typical);
        qn_cost_curve_release(&figures->worst);
        QN_RELEASE(&figures->ending);
    }
    free(figures);
}

void qn_bench_figures_free(qn_bench_figures *figures) {
    if (figures != NULL) {
        QN_RELEASE(&figures->cases);
        for (qn_kept_input *each = figures->inputs.items; each < QN_END(&figures->inputs); each++) {
            QN_RELEASE(&each->what);
            QN_RELEASE(&each->label);
            QN_RELEASE(&each->file);
        }
        QN_RELEASE(&figures->inputs);
        QN_RELEASE(&figures->comparisons);
    }
    free(figures);
}

void qn_tuning_figures_free(qn_tuning_figures *figures) {
    if (figures != NULL) {
        for (size_t i = 0; i < figures->ranking.len; i++) {
            QN_RELEASE(&figures->ranking.items[i].settings);
        }
        QN_RELEASE(&figures->ranking);
        QN_RELEASE(&figures->config);
        QN_RELEASE(&figures->verdict);
    }
    free(figures);
}
