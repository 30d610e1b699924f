#include "archive/hot_spots.h"

static int compare_spots(const void *a, const void *b) {
    const qn_hot_spot *first = a;
    const qn_hot_spot *second = b;
    if (first->count != second->count) {
        return first->count < second->count ? 1 : -1;
    }
    const int by_place = strcmp(first->place, second->place);
    return by_place != 0 ? by_place
                         : (first->order > second->order) - (first->order < second->order);
}

static bool is_same_place(const char *place, const char *other) {
    return strcmp(place, other) == 0;
}

/* Adds to the first `chosen` spots the hottest of the rest that are not like any of them. */
static size_t choose(qn_hot_spot *spots, size_t chosen, size_t count,
                     bool (*is_like)(const char *place, const char *other)) {
    qsort(spots + chosen, count - chosen, sizeof *spots, compare_spots);
    for (size_t i = chosen; i < count && chosen < QN_HOT_SPOTS && spots[i].count > 1; i++) {
        size_t like = 0;
        while (like < chosen &&
               (spots[i].place[0] == '\0' || !is_like(spots[i].place, spots[like].place))) {
            like++;
        }
        if (like == chosen) {
            QN_SWAP(&spots[i], &spots[chosen]);
            chosen++;
        }
    }
    return chosen;
}

size_t qn_rank_hot_spots(qn_hot_spot *spots, size_t count) {
    if (count == 0) {
        return 0;
    }
    const size_t functions = choose(spots, 0, count, qn_in_same_function);
    const size_t chosen = choose(spots, functions, count, is_same_place);
    qsort(spots, chosen, sizeof *spots, compare_spots);
    return chosen;
}

static void name_places(const qn_record_list *records) {
    qn_places places = {0};
    for (size_t i = 0; i < records->len; i++) {
        if (records->items[i]->place.len == 0) {
            qn_places_want(&places, qn_block_of(records->items[i]->rating.id));
        }
    }
    for (size_t i = 0; i < records->len; i++) {
        qn_record *record = records->items[i];
        if (record->place.len == 0) {
            qn_text_add(&record->place, qn_place_of_block(&places, qn_block_of(record->rating.id)));
        }
    }
    qn_places_release(&places);
}

static void keep_hottest(qn_archive *archive, const qn_record_list *counts,
                         qn_record_list *reported) {
    name_places(counts);
    qn_hot_spot *spots = qn_allocated(calloc(counts->len + 1, sizeof *spots));
    for (size_t i = 0; i < counts->len; i++) {
        qn_record *record = counts->items[i];
        /* Of the blocks of one line, the earliest record wins, and then the earliest code. */
        const uint64_t order = record->rating.step << 24 | (record->rating.id & 0xFFFFFF);
        spots[i] = (qn_hot_spot){record->place.items, record->rating.score, order, record};
    }
    const size_t chosen = qn_rank_hot_spots(spots, counts->len);
    for (size_t i = 0; i < counts->len; i++) {
        qn_record *record = spots[i].owner;
        if (i < chosen) {
            qn_text_truncate(&record->label, 0);
            qn_text_format(&record->label, QN_HOT_SPOT_LABEL "%zu", i + 1);
            *QN_PUSH(reported) = record;
        } else {
            qn_archive_forget(archive, record);
        }
    }
    free(spots);
}

void qn_archive_settle(qn_archive *archive, qn_record_list *reported) {
    qn_record_list unwanted = {0};
    qn_record_list counts = {0};
    reported = reported != NULL ? reported : &unwanted;
    for (qn_record *record = archive->records.items; record < QN_END(&archive->records); record++) {
        const qn_rating *rating = &record->rating;
        if (rating->kind == QN_FEATURE_OBJECTIVE) {
            *QN_PUSH(reported) = record;
        } else if (rating->kind == QN_FEATURE_BLOCK_COUNT && rating->score > 1) {
            *QN_PUSH(&counts) = record;
        } else if (!qn_traits_of_features[rating->kind].is_corpus) {
            qn_archive_forget(archive, record);
        }
    }
    keep_hottest(archive, &counts, reported);
    QN_RELEASE(&counts);
    QN_RELEASE(&unwanted);
}

const qn_feature *qn_find_hot_spot(const qn_outcome *outcome, const char *place,
                                   qn_places *places) {
    const qn_feature *end = QN_END(&outcome->features);
    for (const qn_feature *each = outcome->features.items; each < end; each++) {
        if (each->kind == QN_FEATURE_BLOCK_COUNT) {
            qn_places_want(places, qn_block_of(each->id));
        }
    }
    const qn_feature *found = NULL;
    int found_likeness = -1;
    for (const qn_feature *each = outcome->features.items; each < end; each++) {
        if (each->kind != QN_FEATURE_BLOCK_COUNT) {
            continue;
        }
        const char *own = qn_place_of_block(places, qn_block_of(each->id));
        const int likeness = is_same_place(own, place) + qn_in_same_function(own, place);
        if (found == NULL || likeness > found_likeness ||
            (likeness == found_likeness && each->score > found->score)) {
            found = each;
            found_likeness = likeness;
        }
    }
    return found;
}
