#include "case/layout.h"

enum {
    LINE_COLUMNS = 80,
    LEVEL_COLUMNS = 2,
    /* Deeper values are indented no further, so that they keep room. */
    MOST_LEVELS = 12
};

static bool takes_column(char byte) {
    return byte != *QN_MARK_OPEN && byte != *QN_MARK_CLOSE && !qn_continues_character(byte);
}

/* Whether all up to the next gap that is not inside the member at `at` fits in `room` columns. */
static bool member_fits(const char *at, int room) {
    int depth = 0;
    for (; *at != '\0' && room >= 0 && (*at != *QN_MARK_GAP || depth > 0); at++) {
        if (*at == *QN_MARK_BREAK) {
            return false;
        }
        depth += (*at == *QN_MARK_OPEN) - (*at == *QN_MARK_CLOSE);
        room -= takes_column(*at);
    }
    return room >= 0;
}

void qn_text_add_laid_out(qn_text *text, const char *marked, const char *indent) {
    const int margin = (int)strlen(indent);
    int column = margin;
    int level = 0;
    int line_level = 0; /* that this line began at */
    qn_text_add(text, indent);
    for (const char *at = marked; *at != '\0'; at++) {
        const bool is_gap = *at == *QN_MARK_GAP;
        /* What follows a member of several lines does not share its last one. */
        if (*at == *QN_MARK_BREAK ||
            (is_gap && (line_level > level || !member_fits(at + 1, LINE_COLUMNS - column - 1)))) {
            line_level = level;
            column = margin + LEVEL_COLUMNS * QN_MIN(level, MOST_LEVELS);
            qn_text_format(text, "\n%s%*s", indent, column - margin, "");
        } else if (*at == *QN_MARK_OPEN || *at == *QN_MARK_CLOSE) {
            level += *at == *QN_MARK_OPEN ? 1 : -1;
        } else {
            qn_text_add_bytes(text, is_gap ? " " : at, 1);
            column += takes_column(*at);
        }
    }
    qn_text_add(text, "\n");
}
