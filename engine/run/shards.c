#include "run/shards.h"

#include "run/trial.h"

#include <inttypes.h>

static void add_record(qn_archive *archive, const qn_record *record) {
    qn_record *added = qn_archive_put(archive, &record->rating, NULL);
    qn_text_truncate(&added->label, 0);
    qn_text_truncate(&added->place, 0);
    qn_text_add(&added->label, qn_text_string(&record->label));
    qn_text_add(&added->place, qn_text_string(&record->place));
}

qn_part qn_part_of(uint64_t index, const qn_findings *findings) {
    qn_part part = {.index = index, .ends = qn_ends_trial(findings), .tally = findings->tally};
    qn_class_counts_merge(&part.classes, &findings->classes);
    qn_archive records = {0};
    for (size_t i = 0; i < findings->archive.records.len; i++) {
        add_record(&records, &findings->archive.records.items[i]);
    }
    QN_RESERVE(&part.blocks, records.records.len);
    part.blocks.len = qn_archive_blocks(&records, part.blocks.items);
    qn_list_targets(&records, &part.targets);
    qn_archive_release(&records);
    return part;
}

static qn_findings findings_of(const qn_part *part) {
    qn_findings findings = {.tally = part->tally};
    qn_class_counts_merge(&findings.classes, &part->classes);
    for (size_t i = 0; i < part->targets.len; i++) {
        add_record(&findings.archive, &part->targets.items[i].record);
    }
    return findings;
}

/* One exploration, and the result of the shard that made it. */
typedef struct source {
    const qn_part *part; /* NULL for a property that had no explorations */
    qn_result **result;
} source;

typedef QN_VEC(source) sources;

static int compare_sources(const void *a, const void *b) {
    const source *first = a;
    const source *second = b;
    uint64_t left = (*first->result)->position;
    uint64_t right = (*second->result)->position;
    if (left == right) {
        left = first->part != NULL ? first->part->index + 1 : 0;
        right = second->part != NULL ? second->part->index + 1 : 0;
    }
    return (left > right) - (left < right);
}

/* Gives a target the case that its shard simplified and printed. */
static void take_best_case(qn_target_result *target, const source *own, size_t count) {
    const uint64_t step = target->record.rating.step;
    const source *last = own + count - 1;
    for (uint64_t steps = own->part->tally.cases; own < last && steps < step;) {
        steps += (++own)->part->tally.cases;
    }
    const qn_target_results *concluded = &(*own->result)->targets;
    for (qn_target_result *each = concluded->items; each < QN_END(concluded); each++) {
        if (each->record.rating.id == target->record.rating.id) {
            target->record.rating = each->record.rating;
            target->record.rating.step = step;
            QN_SWAP(&target->best, &each->best);
            return;
        }
    }
}

static void merge_findings(qn_result *merged, const source *own, size_t count) {
    qn_findings all = {0};
    qn_index blocks = {0};
    for (const source *each = own; each < own + count; each++) {
        qn_findings later = findings_of(each->part);
        qn_findings_merge(&all, &later);
        for (size_t i = 0; i < each->part->blocks.len; i++) {
            *qn_index_at(&blocks, each->part->blocks.items[i]) = i;
        }
    }
    qn_class_counts_sort(&all.classes);
    qn_target_results targets = {0};
    qn_list_targets(&all.archive, &targets);
    const bool shows_bests = !merged->final.is_set;
    for (size_t i = 0; i < targets.len && shows_bests; i++) {
        take_best_case(&targets.items[i], own, count);
    }
    QN_SWAP(&all.remarks, &merged->findings.remarks);
    QN_SWAP(&all, &merged->findings);
    QN_SWAP(&targets, &merged->targets);
    /* The parts that 0.1.0 wrote have no blocks. */
    merged->blocks_reached = blocks.len > 0 ? blocks.len : merged->blocks_reached;
    merged->searches = merged->searches > 0 ? count : 0;
    qn_findings_release(&all);
    qn_targets_release(&targets);
    qn_index_release(&blocks);
}

/* Its seed among them. The program's own path may differ from machine to machine. */
static const char *flags_of(const qn_result *result) {
    const char *flags = strstr(qn_text_string(&result->rerun), " --");
    return flags != NULL ? flags : "";
}

/* A pass outweighs only a share that had no valid case. */
static int precedence(const qn_result *result) {
    const qn_tally *tally = &result->findings.tally;
    if (result->status == QN_PASSED) {
        return 1;
    }
    if (result->status == QN_GAVE_UP && tally->cases > 0 && tally->discards == tally->cases) {
        return 0;
    }
    return result->verdict.kind != QN_VERDICT_FAILED  ? 2
           : result->verdict.cause == QN_CAUSE_GROWTH ? 3
                                                      : 4;
}

/* The result whose verdict counts becomes the merged one. */
static qn_result **merge_property(const source *own, size_t count) {
    qn_result **base = own->result;
    for (size_t i = 0; i < count; i++) {
        const bool ends = own[i].part != NULL && own[i].part->ends;
        const int own_precedence = precedence(*own[i].result);
        if (own_precedence > precedence(*base) || (ends && own_precedence == precedence(*base))) {
            base = own[i].result;
        }
        count = ends ? i + 1 : count;
    }
    for (size_t i = 0; i < count; i++) {
        if (strcmp(flags_of(*own[i].result), flags_of(*base)) != 0) {
            QN_RELEASE(&(*base)->rerun);
        }
        if (own[i].result != base) {
            qn_result_absorb_trade_offs(*base, *own[i].result);
        }
    }
    if (own->part != NULL) { /* then all have one, by their order */
        merge_findings(*base, own, count);
        return base;
    }
    for (const source *each = own; each < own + count; each++) {
        if (each->result != base) {
            (*base)->findings.tally.cases += (*each->result)->findings.tally.cases;
            qn_result_absorb(*base, *each->result);
        }
    }
    return base;
}

static void take(qn_results *merged, qn_result **result) {
    qn_parts_release(&(*result)->parts);
    *QN_PUSH(&merged->list) = *result;
    *result = NULL;
}

static bool merge_sources(sources *all, qn_results *merged, qn_text *error) {
    if (all->len > 0) {
        qsort(all->items, all->len, sizeof *all->items, compare_sources);
    }
    for (size_t first = 0, end = 0; first < all->len; first = end) {
        const qn_result *result = *all->items[first].result;
        const char *name = qn_text_string(&result->name);
        for (; end < all->len && (*all->items[end].result)->position == result->position; end++) {
            const char *other = qn_text_string(&(*all->items[end].result)->name);
            if (strcmp(name, other) != 0) {
                qn_text_format(error,
                               "the shards did not run one program with the same filters: "
                               "one has %s where another has %s",
                               name, other);
                return false;
            }
        }
        take(merged, merge_property(&all->items[first], end - first));
    }
    return true;
}

static void list_sources(qn_result **result, sources *all) {
    const qn_parts *parts = &(*result)->parts;
    if (parts->len == 0) {
        *QN_PUSH(all) = (source){NULL, result};
    }
    for (size_t i = 0; i < parts->len; i++) {
        *QN_PUSH(all) = (source){&parts->items[i], result};
    }
}

static const qn_shard *shard_numbered(const qn_shard *shards, size_t count, uint64_t index) {
    for (size_t i = 0; i < count; i++) {
        if (shards[i].results.shard_count > 0 && shards[i].results.shard_index == index) {
            return &shards[i];
        }
    }
    return NULL;
}

static bool is_whole_set(const qn_shard *shards, size_t count, qn_text *error) {
    uint64_t expected = 0;
    uint64_t work = 0;
    for (const qn_shard *own = shards; own < shards + count; own++) {
        const qn_results *results = &own->results;
        if (results->shard_count == 0) {
            continue;
        }
        const bool is_twice = shard_numbered(shards, count, results->shard_index) != own;
        if (is_twice || (expected != 0 && expected != results->shard_count)) {
            qn_text_format(error, "%s is shard %" PRIu64 "/%" PRIu64 ", which %s", own->path,
                           results->shard_index, results->shard_count,
                           is_twice ? "is given twice" : "is of another campaign than the rest");
            return false;
        }
        if (work != 0 && results->shard_work != 0 && results->shard_work != work) {
            qn_text_format(error,
                           "%s is of another campaign than the rest: every shard needs the same "
                           "properties, filters and restarts",
                           own->path);
            return false;
        }
        expected = results->shard_count;
        work = results->shard_work != 0 ? results->shard_work : work;
    }
    for (uint64_t index = 1; index <= expected; index++) {
        if (shard_numbered(shards, count, index) == NULL) {
            qn_text_format(error, "the results of shard %" PRIu64 "/%" PRIu64 " are missing", index,
                           expected);
            return false;
        }
    }
    return true;
}

static bool is_share(const qn_shard *shard, const qn_result *result) {
    return result == NULL || (shard->results.shard_count > 0 && result->position != QN_NO_POSITION);
}

bool qn_shards_merge(qn_shard *shards, size_t count, qn_results *merged, qn_text *error) {
    if (count == 0) {
        return true;
    }
    sources all = {0};
    for (const qn_shard *shard = shards; shard < shards + count; shard++) {
        for (size_t i = 0; i < shard->results.list.len; i++) {
            if (is_share(shard, shard->results.list.items[i])) {
                list_sources(&shard->results.list.items[i], &all);
            }
        }
    }
    const bool is_merged = is_whole_set(shards, count, error) && merge_sources(&all, merged, error);
    for (const qn_shard *shard = shards; shard < shards + count; shard++) {
        for (size_t i = 0; i < shard->results.list.len; i++) {
            if (!is_share(shard, shard->results.list.items[i])) {
                take(merged, &shard->results.list.items[i]);
            }
        }
        const char *remarks = qn_text_string(&shard->results.remarks);
        if (strstr(qn_text_string(&merged->remarks), remarks) == NULL) {
            qn_text_add(&merged->remarks, remarks);
        }
    }
    QN_RELEASE(&all);
    return is_merged;
}
