/* A text's items, one after another, before they are a pattern. */
#include "pattern/pattern.h"

static void add(qn_sketch *sketch, int64_t symbol, qn_mark mark) {
    mark.times = sketch->next.times;
    mark.starts_unit = sketch->next.starts_unit;
    *QN_PUSH(&sketch->items) = (qn_sketch_item){symbol, mark};
    sketch->next.starts_unit = false;
}

void qn_sketch_unit(qn_sketch *sketch, uint32_t times) {
    sketch->next = (qn_mark){.times = times, .starts_unit = true};
}

void qn_sketch_symbols(qn_sketch *sketch, const int64_t *symbols, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add(sketch, symbols[i], (qn_mark){0});
    }
}

void qn_sketch_counter(qn_sketch *sketch) {
    if (sketch->text->alphabet.digit_count > 1) {
        add(sketch, sketch->text->alphabet.digits[0], (qn_mark){.variation = QN_COUNTING});
    }
}

void qn_sketch_number(qn_sketch *sketch, qn_number number) {
    int64_t symbols[QN_MOST_NUMBER_SYMBOLS];
    const uint32_t len =
        qn_spell_number(&sketch->text->alphabet, number.value, number.format, symbols);
    qn_mark mark = {.variation = number.step > 0 ? QN_NUMBER : QN_SAME, .field = number.format};
    for (; number.step >> mark.scale > QN_MOST_STEP; mark.scale++) {
    }
    mark.step = (int32_t)(number.step >> mark.scale);
    add(sketch, symbols[0], mark);
    qn_sketch_symbols(sketch, symbols + 1, len - 1);
}
