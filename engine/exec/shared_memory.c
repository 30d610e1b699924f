#include "exec/shared_memory.h"

#include "choice/strays.h"
#include "platform/pages.h"

qn_shared_memory *qn_shared_create(void) {
    qn_shared_memory *shared = qn_pages_map(sizeof *shared, true);
    if (shared != NULL) {
        qn_shared_clear(shared);
    }
    return shared;
}

void qn_shared_destroy(qn_shared_memory *shared) {
    qn_pages_unmap(shared, sizeof *shared);
}

void qn_shared_clear(qn_shared_memory *shared) {
    shared->heartbeat = 0;
    shared->has_crash_record = false;
    shared->tree = (qn_tree){.nodes = {shared->nodes, 0, QN_SHARED_NODES},
                             .shapes = {shared->shapes, 0, QN_SHARED_SHAPES},
                             .packed = {{shared->packed, 0, QN_SHARED_PACKED_BYTES},
                                        {shared->stamps, 0, QN_SHARED_STAMPS}}};
    shared->printed = (qn_printed){.stream = {shared->printed_bytes, 0, QN_SHARED_PRINTED_BYTES},
                                   .cannot_grow = true};
}

/* The buffer's stamps stay behind, since they are another process's. */
static void copy_tree(const qn_shared_memory *shared, qn_tree *tree) {
    qn_tree_clear(tree);
    QN_EXTEND(&tree->nodes, shared->nodes, QN_MIN(shared->tree.nodes.len, (size_t)QN_SHARED_NODES));
    QN_EXTEND(&tree->shapes, shared->shapes,
              QN_MIN(shared->tree.shapes.len, (size_t)QN_SHARED_SHAPES));
    const size_t bytes = QN_MIN(shared->tree.packed.bytes.len, (size_t)QN_SHARED_PACKED_BYTES);
    memcpy(qn_buffer_add(&tree->packed, bytes), shared->packed, bytes);
}

void qn_shared_move_tree(qn_shared_memory *shared, qn_tree *tree) {
    copy_tree(shared, tree);
    qn_tree_clear(&shared->tree);
    shared->tree.packed.stamps.len = 0;
}

void qn_shared_take_tree(const qn_shared_memory *shared, qn_tree *tree) {
    copy_tree(shared, tree);
    if (!qn_tree_is_sound(tree)) {
        qn_tree_clear(tree);
    }
    qn_tree_seal(tree);
    qn_gathering scratch = {0};
    qn_gather_strays(tree, &scratch);
    qn_gathering_release(&scratch);
}

void qn_shared_take_printed(const qn_shared_memory *shared, qn_printed *printed) {
    qn_text_add_bytes(&printed->stream, shared->printed_bytes,
                      QN_MIN(shared->printed.stream.len, (size_t)QN_SHARED_PRINTED_BYTES));
}

void qn_shared_take_input(const qn_shared_memory *shared, qn_input *input, qn_tree *proposal) {
    *input = shared->input;
    if (input->proposal != NULL) {
        qn_shared_take_tree(shared, proposal);
        input->proposal = proposal;
    }
}

static void terminate_strings(qn_verdict *verdict) {
    verdict->file[QN_FILE_BYTES - 1] = '\0';
    verdict->message[QN_MESSAGE_BYTES - 1] = '\0';
}

void qn_shared_take_findings(qn_shared_memory *shared, qn_findings *findings) {
    findings->tally = shared->findings.tally;
    for (size_t i = 0; i < QN_DISCARD_REASONS; i++) {
        terminate_strings(&findings->tally.reasons[i].verdict);
    }
    qn_journal_read(&shared->journal, &findings->archive);
}

bool qn_shared_take_crash_record(const qn_shared_memory *shared, qn_verdict *verdict) {
    if (!shared->has_crash_record || shared->crash_record.cause >= QN_CAUSE_COUNT) {
        return false;
    }
    *verdict = shared->crash_record;
    verdict->kind = verdict->kind == QN_VERDICT_MISUSE ? QN_VERDICT_MISUSE : QN_VERDICT_FAILED;
    terminate_strings(verdict);
    return true;
}
