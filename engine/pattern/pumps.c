#include "pattern/space.h"

#include "choice/strings.h"

enum {
    /* It ends once so many cases in a row have shown no new repeat or recursion. */
    PATIENCE = 60,
    MOST_CASES = 600,
    MOST_SAMPLES = 50,
    PUMPS_PER_TAG = 12,
    LONGEST_TEXT = 600
};

static void add_pumps(qn_drawn_sequence *sequence, const qn_tree *record, uint32_t node) {
    uint32_t list = node + 1;
    while (list < qn_span_end(record, node) &&
           qn_shape_at(record, list)->key != qn_key_of(QN_PUMPS)) {
        list = qn_span_end(record, list);
    }
    const qn_column text = qn_bytes_of(record, node);
    const qn_column numbers =
        list < qn_span_end(record, node) ? qn_values_at(record, list + 1) : (qn_column){0};
    qn_phrases *samples = &sequence->alphabet.samples;
    const size_t before = sequence->pumps.len;
    for (uint32_t at = 0; at + QN_PUMP_CUTS < numbers.count && text.count <= LONGEST_TEXT;
         at += 1 + QN_PUMP_CUTS) {
        qn_pump pump = {.sample = (uint32_t)samples->len};
        for (uint32_t i = 0; i < QN_PUMP_CUTS; i++) {
            pump.cuts[i] = (uint32_t)QN_MIN(qn_column_get(numbers, at + 1 + i).integer, text.count);
        }
        size_t *count =
            qn_index_count(&sequence->pump_counts, (uint64_t)qn_column_get(numbers, at).integer);
        /* Each tag gets its pumps from several texts. */
        if (*count < PUMPS_PER_TAG && (*count == 0 || qn_hash_mix(at, samples->len) % 2 == 0)) {
            ++*count;
            *QN_PUSH(&sequence->pumps) = pump;
        }
    }
    if (sequence->pumps.len > before || samples->len < PUMPS_PER_TAG) {
        qn_add_phrase(&sequence->alphabet, samples, (const char *)text.first, text.count);
    }
}

/* Returns how many tags are known now. */
static size_t learn_from(qn_space *space, qn_executor *executor, qn_input input, qn_tree *record) {
    qn_outcome outcome = {0};
    input.spelling = QN_WITH_PUMPS;
    executor->execute(executor, &input, record, &outcome, NULL);
    size_t tags = 0;
    uint32_t node = 0;
    for (uint32_t nth = 0; qn_find_string(record, nth, &node) > nth; nth++) {
        qn_drawn_sequence *sequence = qn_sequence_at(space, record, node);
        if (sequence != NULL && sequence->is_spelled) {
            if (outcome.verdict.kind == QN_VERDICT_PASSED) {
                add_pumps(sequence, record, node);
            }
            tags += sequence->pump_counts.len;
        }
    }
    qn_outcome_release(&outcome);
    return tags;
}

void qn_learn_pumps(qn_space *space, qn_executor *executor, const qn_texts *samples) {
    bool has_any = false;
    for (size_t i = 0; i < space->sequences.len; i++) {
        has_any |= space->sequences.items[i].is_spelled;
    }
    qn_tree record = {0};
    size_t most_tags = 0;
    for (uint64_t seed = 0, end = PATIENCE; has_any && seed < QN_MIN(end, (uint64_t)MOST_CASES);
         seed++) {
        const uint64_t size = QN_MIN(space->model_size << seed % 4, space->max_size);
        const size_t tags = learn_from(
            space, executor,
            (qn_input){.mode = QN_MODE_RANDOM, .seed = seed, .size = size, .reach = 1}, &record);
        end = tags > most_tags ? seed + PATIENCE : end;
        most_tags = QN_MAX(most_tags, tags);
    }
    qn_tree proposal = {0};
    uint32_t node = 0;
    qn_tree_copy(&proposal, &record);
    for (size_t i = 0;
         i < QN_MIN(samples->len, (size_t)MOST_SAMPLES) && qn_find_string(&proposal, 0, &node) > 0;
         i++) {
        qn_put_string(&proposal, node, (const uint8_t *)samples->items[i].items,
                      samples->items[i].len);
        learn_from(space, executor, qn_replay_of(&proposal, space->max_size), &record);
    }
    qn_tree_release(&proposal);
    qn_tree_release(&record);
}
