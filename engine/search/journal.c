#include "search/journal.h"

#include "search/wires.h"

enum {
    /* A half is compacted at this length, or at so many times its length after the last time. */
    LEAST_COMPACTED = 1 << 18,
    GROWTH = 4,
    ENTRY_OVERHEAD = 128
};

static void append(qn_journal *journal, uint32_t half, qn_rating rating, const char *label,
                   const qn_tree *tree) {
    const size_t len = journal->lens[half];
    const qn_tree same_as_last = {0};
    qn_tree entered = len > 0 && rating.step == journal->last_step ? same_as_last : *tree;
    qn_text label_text = {.items = (char *)label, .len = strlen(label)};
    if (len + ENTRY_OVERHEAD + label_text.len + qn_tree_bytes(&entered) >= QN_JOURNAL_HALF_BYTES) {
        return;
    }
    qn_wire wire = {.bytes = {journal->halves[half], len, QN_JOURNAL_HALF_BYTES}};
    qn_wire_rating(&wire, &rating);
    qn_wire_text(&wire, &label_text);
    qn_wire_tree(&wire, &entered);
    journal->last_step = rating.step;
    journal->lens[half] = wire.bytes.len;
}

static void compact(qn_journal *journal) {
    const uint32_t other = (journal->turn + 1) % 2;
    qn_bests bests = {0};
    qn_journal_read(journal, &bests);
    journal->lens[other] = 0;
    for (size_t i = 0; i < bests.len; i++) {
        const qn_best *best = &bests.items[i];
        append(journal, other, best->rating, qn_text_string(&best->label), &best->tree);
    }
    journal->compacted_len = journal->lens[other];
    journal->turn++;
    qn_bests_release(&bests);
}

void qn_journal_add(qn_journal *journal, qn_rating rating, const char *label, const qn_tree *tree) {
    const size_t due = QN_MAX(GROWTH * journal->compacted_len, (size_t)LEAST_COMPACTED);
    if (journal->lens[journal->turn % 2] > due) {
        compact(journal);
    }
    append(journal, journal->turn % 2, rating, label, tree);
    journal->records++;
}

static void read_entries(qn_wire *wire, qn_bests *bests) {
    qn_index places = {0};
    qn_tree last_tree = {0};
    qn_best entry = {0};
    while (wire->at < wire->bytes.len) {
        qn_wire_rating(wire, &entry.rating);
        qn_wire_text(wire, &entry.label);
        qn_wire_tree(wire, &entry.tree);
        if (wire->is_broken) {
            break;
        }
        if (entry.tree.nodes.len > 0) {
            QN_SWAP(&last_tree, &entry.tree);
        }
        qn_tree_copy(&entry.tree, &last_tree);
        size_t *place = qn_index_at(&places, entry.rating.id);
        if (*place == QN_ABSENT) {
            *place = bests->len;
            *QN_PUSH(bests) = (qn_best){0};
        }
        QN_SWAP(&entry, &bests->items[*place]);
    }
    qn_index_release(&places);
    qn_tree_release(&last_tree);
    qn_tree_release(&entry.tree);
    QN_RELEASE(&entry.label);
}

bool qn_journal_read(qn_journal *journal, qn_bests *bests) {
    const uint32_t turn = journal->turn;
    const size_t len = journal->lens[turn % 2];
    qn_wire wire = {.bytes = {journal->halves[turn % 2], QN_MIN(len, QN_JOURNAL_HALF_BYTES), 0},
                    .is_reading = true};
    read_entries(&wire, bests);
    if (journal->turn != turn) {
        qn_bests_release(bests);
        return false;
    }
    return true;
}
