#include "archive/archive.h"

#include <math.h>

enum {
    /* So many cases stay, however large they are, since a report needs them. */
    LEAST_CASES = 10
};

const qn_feature_traits qn_traits_of_features[QN_FEATURE_KINDS] = {
    [QN_FEATURE_OBJECTIVE] = {.is_reported = true},
    [QN_FEATURE_BLOCK_REACHED] = {.is_evictable = true,
                                  .is_block = true,
                                  .is_reported = true,
                                  .is_corpus = true},
    [QN_FEATURE_BLOCK_COUNT] = {.is_evictable = true, .is_block = true, .is_reported = true},
    [QN_FEATURE_STATE] = {.is_evictable = true},
    [QN_FEATURE_VISIT] = {.is_evictable = true},
};

static size_t bytes_of(const qn_kept_case *kept) {
    return sizeof *kept + qn_tree_bytes(&kept->tree);
}

qn_record *qn_archive_find(const qn_archive *archive, uint64_t id) {
    const size_t place = qn_index_find(&archive->places, id);
    return place != QN_ABSENT ? &archive->records.items[place] : NULL;
}

qn_kept_case *qn_archive_keep(qn_archive *archive, const qn_tree *tree) {
    qn_kept_case *kept = QN_NEW(qn_kept_case);
    qn_tree_copy(&kept->tree, tree);
    archive->bytes += bytes_of(kept);
    return kept;
}

static void hold(qn_archive *archive, qn_record *record, qn_kept_case *kept) {
    qn_kept_case *old = record->kept;
    record->kept = kept;
    if (kept != NULL) {
        kept->holders++;
    }
    if (old != NULL && --old->holders == 0) {
        archive->bytes -= bytes_of(old);
        qn_tree_release(&old->tree);
        free(old);
    }
}

qn_record *qn_archive_put(qn_archive *archive, const qn_rating *rating, qn_kept_case *kept) {
    size_t *place = qn_index_at(&archive->places, rating->id);
    if (*place == QN_ABSENT) {
        *place = archive->records.len;
        *QN_PUSH(&archive->records) = (qn_record){0};
    }
    qn_record *record = &archive->records.items[*place];
    record->rating = *rating;
    hold(archive, record, kept);
    return record;
}

void qn_archive_forget(qn_archive *archive, qn_record *record) {
    hold(archive, record, NULL);
    record->rating.score = -INFINITY;
    QN_RELEASE(&record->label);
    QN_RELEASE(&record->place);
}

static bool is_evictable(const qn_record *record) {
    return qn_traits_of_features[record->rating.kind].is_evictable;
}

/* Objectives come first, and then high scores. Of equal ones, what took longer to find is rarer. */
static int compare_heat(const void *a, const void *b) {
    const qn_record *first = *(qn_record *const *)a;
    const qn_record *second = *(qn_record *const *)b;
    if (is_evictable(first) != is_evictable(second)) {
        return is_evictable(first) ? 1 : -1;
    }
    if (first->rating.score != second->rating.score) {
        return first->rating.score < second->rating.score ? 1 : -1;
    }
    if (first->rating.step != second->rating.step) {
        return first->rating.step < second->rating.step ? 1 : -1;
    }
    return (first > second) - (first < second);
}

/* Fills `coldest` with the records whose cases do not fit in `room`. Returns what all the cases
 * that may be evicted take. */
static size_t find_coldest(const qn_archive *archive, size_t room, qn_record_list *coldest) {
    qn_record_list holding = {0};
    QN_RESERVE(&holding, archive->records.len);
    for (qn_record *record = archive->records.items; record < QN_END(&archive->records); record++) {
        if (record->kept != NULL) {
            *QN_PUSH(&holding) = record;
        }
    }
    qsort(holding.items, holding.len, QN_ITEM_SIZE(&holding), compare_heat);
    qn_index stays = {0}; /* by the case's address, as its hottest record decides */
    size_t bytes = 0;
    size_t cases = 0;
    for (size_t i = 0; i < holding.len; i++) {
        qn_record *record = holding.items[i];
        size_t *does_stay = qn_index_at(&stays, (uintptr_t)record->kept);
        if (*does_stay == QN_ABSENT) {
            bytes += is_evictable(record) ? bytes_of(record->kept) : 0;
            cases += is_evictable(record);
            *does_stay = bytes <= room || cases <= LEAST_CASES;
        }
        if (!*does_stay) {
            *QN_PUSH(coldest) = record;
        }
    }
    qn_index_release(&stays);
    QN_RELEASE(&holding);
    return bytes;
}

double qn_archive_trim(qn_archive *archive, size_t most_bytes) {
    double highest = -INFINITY;
    qn_record_list coldest = {0};
    if (archive->bytes > most_bytes &&
        find_coldest(archive, most_bytes - most_bytes / 4, &coldest) > most_bytes) {
        for (size_t i = 0; i < coldest.len; i++) {
            highest = fmax(highest, coldest.items[i]->rating.score);
            qn_archive_forget(archive, coldest.items[i]);
        }
    }
    QN_RELEASE(&coldest);
    return highest;
}

void qn_archive_merge(qn_archive *all, qn_archive *later, uint64_t steps_before) {
    /* Both hold the cases for a while. Those that only `later` holds then go from this count. */
    all->bytes += later->bytes;
    for (qn_record *offered = later->records.items; offered < QN_END(&later->records); offered++) {
        const qn_record *held = qn_archive_find(all, offered->rating.id);
        if (held == NULL || offered->rating.score > held->rating.score) {
            qn_record *record = qn_archive_put(all, &offered->rating, offered->kept);
            record->rating.step += steps_before;
            QN_SWAP(&record->label, &offered->label);
            QN_SWAP(&record->place, &offered->place);
        }
        hold(all, offered, NULL);
    }
    qn_archive_release(later);
    qn_archive_trim(all, QN_ARCHIVE_BYTES);
}

qn_record *qn_archive_leader(const qn_archive *archive) {
    qn_record *leader = NULL;
    for (qn_record *record = archive->records.items; record < QN_END(&archive->records); record++) {
        if (record->rating.kind == QN_FEATURE_OBJECTIVE) {
            return record;
        }
        if (record->rating.score > (leader != NULL ? leader->rating.score : -INFINITY)) {
            leader = record;
        }
    }
    return leader;
}

size_t qn_archive_blocks(const qn_archive *archive, uint64_t *blocks) {
    size_t count = 0;
    for (const qn_record *record = archive->records.items; record < QN_END(&archive->records);
         record++) {
        const uint64_t block = qn_block_of(record->rating.id);
        if (qn_traits_of_features[record->rating.kind].is_block &&
            (block == record->rating.id || qn_archive_find(archive, block) == NULL)) {
            if (blocks != NULL) {
                blocks[count] = block;
            }
            count++;
        }
    }
    return count;
}

void qn_archive_release(qn_archive *archive) {
    for (qn_record *record = archive->records.items; record < QN_END(&archive->records); record++) {
        qn_archive_forget(archive, record);
    }
    QN_RELEASE(&archive->records);
    qn_index_release(&archive->places);
    archive->bytes = 0;
}
