#include "run/worker/board.h"

#include "base/pages.h"
#include "choice/strays.h"

qn_board *qn_board_create(void) {
    qn_board *board = qn_pages_map(sizeof *board, true);
    if (board != NULL) {
        qn_board_clear(board);
    }
    return board;
}

void qn_board_destroy(qn_board *board) {
    qn_pages_unmap(board, sizeof *board);
}

void qn_board_clear(qn_board *board) {
    board->beats = 0;
    board->has_last_words = false;
    board->tree = (qn_tree){.nodes = {board->nodes, 0, QN_BOARD_NODES},
                            .shapes = {board->shapes, 0, QN_BOARD_SHAPES}};
    board->shown =
        (qn_shown){.stream = {board->shown_bytes, 0, QN_BOARD_SHOWN_BYTES}, .cannot_grow = true};
}

void qn_board_take_tree(const qn_board *board, qn_tree *tree) {
    qn_tree_clear(tree);
    QN_EXTEND(&tree->nodes, board->nodes, QN_MIN(board->tree.nodes.len, (size_t)QN_BOARD_NODES));
    QN_EXTEND(&tree->shapes, board->shapes,
              QN_MIN(board->tree.shapes.len, (size_t)QN_BOARD_SHAPES));
    if (!qn_tree_is_sound(tree)) {
        qn_tree_clear(tree);
    }
    qn_tree_seal(tree);
    qn_gathering scratch = {0};
    qn_gather_strays(tree, &scratch);
    qn_gathering_release(&scratch);
}

void qn_board_take_shown(const qn_board *board, qn_shown *shown) {
    qn_text_add_bytes(&shown->stream, board->shown_bytes,
                      QN_MIN(board->shown.stream.len, (size_t)QN_BOARD_SHOWN_BYTES));
}

void qn_board_take_input(const qn_board *board, qn_input *input, qn_tree *proposal) {
    *input = board->input;
    if (input->proposal != NULL) {
        qn_board_take_tree(board, proposal);
        input->proposal = proposal;
    }
}

static void terminate_strings(qn_verdict *verdict) {
    verdict->file[QN_FILE_BYTES - 1] = '\0';
    verdict->message[QN_MESSAGE_BYTES - 1] = '\0';
}

void qn_board_take_findings(qn_board *board, qn_findings *findings) {
    findings->tally = board->findings.tally;
    for (size_t i = 0; i < QN_DISCARD_REASONS; i++) {
        terminate_strings(&findings->tally.reasons[i].verdict);
    }
    qn_journal_read(&board->journal, &findings->bests);
}

bool qn_board_take_last_words(const qn_board *board, qn_verdict *verdict) {
    if (!board->has_last_words || board->last_words.cause >= QN_CAUSE_COUNT) {
        return false;
    }
    *verdict = board->last_words;
    verdict->kind = QN_VERDICT_FAILED;
    terminate_strings(verdict);
    return true;
}
