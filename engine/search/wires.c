#include "search/wires.h"

#include "archive/entries.h"

void qn_wire_input(qn_wire *wire, qn_input *input) {
    QN_WIRE(wire, input->mode);
    QN_WIRE(wire, input->seed);
    QN_WIRE(wire, input->size);
    QN_WIRE(wire, input->reach);
    QN_WIRE(wire, input->start);
    QN_WIRE(wire, input->candidate);
    QN_WIRE(wire, input->traced);
    QN_WIRE(wire, input->most_bytes);
    QN_WIRE(wire, input->profiling);
    QN_WIRE(wire, input->spelling);
    qn_wire_flag(wire, &input->is_timed);
    qn_wire_flag(wire, &input->is_guided);
    QN_WIRE(wire, input->chances);
    QN_WIRE(wire, input->held_seed);
    QN_WIRE(wire, input->step);
    QN_WIRE(wire, input->temperature);
}

void qn_wire_verdict(qn_wire *wire, qn_verdict *verdict) {
    QN_WIRE(wire, verdict->kind);
    if (verdict->kind != QN_VERDICT_PASSED) {
        QN_WIRE(wire, verdict->cause);
        QN_WIRE(wire, verdict->identity);
        QN_WIRE(wire, verdict->code_offset);
        QN_WIRE(wire, verdict->line);
        qn_wire_chars(wire, verdict->file, sizeof verdict->file);
        qn_wire_chars(wire, verdict->message, sizeof verdict->message);
        wire->is_broken |= verdict->kind > QN_VERDICT_MISUSE || verdict->cause >= QN_CAUSE_COUNT;
    }
}

void qn_wire_outcome(qn_wire *wire, qn_outcome *outcome) {
    qn_wire_text(wire, &outcome->labels);
    QN_WIRE_LEN(wire, &outcome->targets);
    for (size_t i = 0; i < outcome->targets.len; i++) {
        qn_target *target = &outcome->targets.items[i];
        QN_WIRE(wire, target->id);
        QN_WIRE(wire, target->score);
        QN_WIRE(wire, target->label);
        qn_wire_flag(wire, &target->minimized);
        wire->is_broken |= target->label > outcome->labels.len;
    }
    QN_WIRE_LEN(wire, &outcome->features);
    for (size_t i = 0; i < outcome->features.len; i++) {
        qn_feature *feature = &outcome->features.items[i];
        QN_WIRE(wire, feature->id);
        QN_WIRE(wire, feature->score);
        QN_WIRE(wire, feature->kind);
        wire->is_broken |= feature->kind >= QN_FEATURE_KINDS;
    }
    QN_WIRE_LEN(wire, &outcome->classes);
    for (size_t i = 0; i < outcome->classes.len; i++) {
        qn_class *entry = &outcome->classes.items[i];
        QN_WIRE(wire, entry->id);
        QN_WIRE(wire, entry->required);
        QN_WIRE(wire, entry->label);
        QN_WIRE(wire, entry->count);
        qn_wire_flag(wire, &entry->is_command);
        wire->is_broken |= entry->label > outcome->labels.len;
    }
    QN_WIRE(wire, outcome->shortfall);
    QN_WIRE(wire, outcome->assumptions);
    QN_WIRE(wire, outcome->blocks);
    QN_WIRE(wire, outcome->metered_blocks);
    QN_WIRE(wire, outcome->metered_ns);
    QN_WIRE(wire, outcome->traced_caller);
    QN_WIRE(wire, outcome->work_per_block);
    QN_WIRE(wire, outcome->overhead);
    QN_WIRE(wire, outcome->starts);
    QN_WIRE(wire, outcome->start_sites);
    QN_WIRE(wire, outcome->chances);
    qn_wire_flag(wire, &outcome->has_counters);
    qn_wire_flag(wire, &outcome->has_run_program);
    qn_wire_flag(wire, &outcome->has_read_size);
    qn_wire_flag(wire, &outcome->has_no_candidate);
    qn_wire_verdict(wire, &outcome->verdict);
}

static void wire_tally(qn_wire *wire, qn_tally *tally) {
    QN_WIRE(wire, tally->cases);
    QN_WIRE(wire, tally->discards);
    QN_WIRE(wire, tally->outside_domain);
    QN_WIRE(wire, tally->nans);
    QN_WIRE(wire, tally->work);
    for (size_t i = 0; i < QN_DISCARD_REASONS; i++) {
        QN_WIRE(wire, tally->reasons[i].count);
        qn_wire_verdict(wire, &tally->reasons[i].verdict);
    }
}

/* What is read can be shown or merged into others, but not added to. */
static void wire_classes(qn_wire *wire, qn_class_counts *classes) {
    QN_WIRE_LEN(wire, &classes->list);
    for (size_t i = 0; i < classes->list.len; i++) {
        qn_wire_text(wire, &classes->list.items[i].label);
        qn_wire_flag(wire, &classes->list.items[i].is_command);
        QN_WIRE(wire, classes->list.items[i].count);
        QN_WIRE(wire, classes->list.items[i].required);
    }
}

void qn_wire_findings(qn_wire *wire, qn_findings *findings) {
    QN_WIRE(wire, findings->ending);
    wire_tally(wire, &findings->tally);
    wire_classes(wire, &findings->classes);
    QN_WIRE_VEC(wire, &findings->histories);
    for (size_t i = 0; i < findings->histories.len; i++) {
        wire->is_broken |= findings->histories.items[i].count > QN_HISTORY_INTERVALS;
    }
    qn_wire_archive(wire, &findings->archive);
    qn_wire_front(wire, &findings->front);
    qn_wire_verdict(wire, &findings->verdict);
    qn_wire_tree(wire, &findings->tree);
    QN_WIRE(wire, findings->size);
    QN_WIRE(wire, findings->slowest_ms);
    qn_wire_flag(wire, &findings->used_saved_cases);
    qn_wire_text(wire, &findings->remarks);
}
