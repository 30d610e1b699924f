#include "pattern/numbers.h"

#include "choice/row.h"
#include "choice/strings.h"

enum {
    /* A case is drawn at this size, and replayed at twice that, to see which bounds grow. */
    MODEL_SIZE = 24,
    MODELS = 12,
    MOST_STOCKED = 256,
    MOST_SYMBOLS = 1024,
    /* A sequence is looked for inside lists of up to this many items. */
    SHORT_LIST = 4
};

typedef struct learner {
    qn_space *space;
    qn_executor *executor;
    uint64_t size;
    qn_tree small; /* a case at that size */
    qn_tree large; /* and at twice that */
    qn_outcome outcome;
} learner;

static void run(learner *self, qn_input input, qn_tree *record) {
    self->executor->execute(self->executor, &input, record, &self->outcome, NULL);
}

static bool is_recursion(const qn_shape *shape) {
    return shape->kind == QN_NODE_ALTERNATIVE && (shape->flags & QN_SHAPE_RECURSIVE) != 0;
}

qn_drawn_sequence *qn_sequence_at(const qn_space *space, const qn_tree *tree, uint32_t node) {
    const qn_shape *shape = qn_shape_at(tree, node);
    for (qn_drawn_sequence *each = space->sequences.items; each < QN_END(&space->sequences);
         each++) {
        if (each->shape.key == shape->key && each->shape.tag == shape->tag &&
            (shape->kind == QN_NODE_LIST || is_recursion(shape) || qn_is_string(shape))) {
            return each;
        }
    }
    return NULL;
}

bool qn_space_is_text(const qn_space *space) {
    bool is_text = space->sequences.len > 0;
    for (size_t i = 0; i < space->sequences.len; i++) {
        is_text &= space->sequences.items[i].is_text;
    }
    return is_text;
}

/* The node whose greatest value limits a list's length: itself, or a length that is drawn first. */
static uint32_t limiter_of(const qn_tree *tree, uint32_t list) {
    const qn_shape *shape = qn_shape_at(tree, list);
    for (uint32_t node = list; shape->min.integer == shape->max.integer && node-- > 1;) {
        const qn_shape *earlier = qn_shape_at(tree, node);
        if (earlier->kind == QN_NODE_INTEGER && (earlier->flags & QN_SHAPE_LISTED) == 0 &&
            tree->nodes.items[node].value.integer == shape->max.integer) {
            return node;
        }
    }
    return list;
}

static void learn_fields(const learner *self, uint32_t small, uint32_t large,
                         qn_drawn_sequence *sequence) {
    for (uint32_t field = 0; field < QN_FOLLOWING_FIELDS; field++) {
        if (self->small.nodes.items[small].size > 1 && self->large.nodes.items[large].size > 1 &&
            qn_can_follow(&self->small, small + 1, field) &&
            qn_can_follow(&self->large, large + 1, field)) {
            const qn_shape *before = qn_shape_at(&self->small, small + 2 + field);
            const qn_shape *after = qn_shape_at(&self->large, large + 2 + field);
            const double per_size =
                qn_difference(before, after->max, before->max) / (double)self->size;
            sequence->fields[field] = (qn_field_room){
                before->key, (double)before->max.integer - per_size * (double)self->size, per_size};
        }
    }
}

static void add_sequence(learner *self, uint32_t small, uint32_t large) {
    const qn_shape *shape = qn_shape_at(&self->small, small);
    qn_drawn_sequence added = {.shape = {.kind = QN_NODE_LIST,
                                         .key = shape->key,
                                         .tag = shape->tag,
                                         .flags = QN_SHAPE_PATTERN},
                               .is_recursion = is_recursion(shape),
                               .is_text = qn_is_string(shape),
                               .is_bytes =
                                   (shape->flags & (QN_SHAPE_BYTES | QN_SHAPE_SPELLED)) != 0,
                               .is_spelled = (shape->flags & QN_SHAPE_SPELLED) != 0,
                               .room_per_size = 1};
    for (int pass = 0; pass < 2 && !added.is_recursion; pass++) {
        const qn_shape *before =
            qn_shape_at(&self->small, pass ? limiter_of(&self->small, small) : small);
        const qn_shape *after =
            qn_shape_at(&self->large, pass ? limiter_of(&self->large, large) : large);
        added.room_per_size =
            (double)(after->max.integer - before->max.integer) / (double)self->size;
        added.room = (double)before->max.integer - added.room_per_size * (double)self->size;
        added.counter_key = before->kind == QN_NODE_INTEGER ? before->key : 0;
        pass += added.room_per_size > 0;
    }
    if (added.room_per_size > 0 && qn_sequence_at(self->space, &self->small, small) == NULL) {
        *QN_PUSH(&self->space->sequences) = added;
    }
    qn_drawn_sequence *known = qn_sequence_at(self->space, &self->small, small);
    if (known != NULL && !known->is_recursion) {
        learn_fields(self, small, large, known);
    }
}

static void find_sequences(learner *self, uint32_t small, uint32_t large) {
    const qn_shape *shape = qn_shape_at(&self->small, small);
    const qn_shape *other = qn_shape_at(&self->large, large);
    if (shape->kind != other->kind || shape->key != other->key || qn_is_scalar(shape) ||
        (shape->flags & QN_SHAPE_LOCKED) != 0) {
        return;
    }
    if ((shape->flags & QN_SHAPE_SPELLED) != 0) {
        if (qn_is_string(shape)) {
            add_sequence(self, small, large);
        }
        return;
    }
    if (shape->kind == QN_NODE_LIST || is_recursion(shape)) {
        add_sequence(self, small, large);
        if (qn_sequence_at(self->space, &self->small, small) != NULL ||
            shape->max.integer > SHORT_LIST) {
            return;
        }
    }
    for (uint32_t a = small + 1, b = large + 1;
         a < qn_span_end(&self->small, small) && b < qn_span_end(&self->large, large);
         a = qn_span_end(&self->small, a), b = qn_span_end(&self->large, b)) {
        find_sequences(self, a, b);
    }
}

void qn_add_level(qn_tree *to, const qn_tree *from, uint32_t node, uint32_t slot) {
    const qn_shape *level = qn_shape_at(from, node);
    const uint32_t top = qn_tree_len(to);
    qn_tree_add(to, qn_tree_intern(to, *level), from->nodes.items[node].value);
    QN_VEC(uint32_t) open = {0}; /* pairs: a node of `to`, and where its span ends in `from` */
    for (uint32_t at = node + 1; at < qn_span_end(from, node);) {
        const qn_shape *shape = qn_shape_at(from, at);
        if (is_recursion(shape) && shape->tag == level->tag) {
            qn_tree_add(to, qn_tree_intern(to, *shape), qn_integer(at == slot ? QN_SLOT : 0));
            at = qn_span_end(from, at);
        } else if (qn_is_scalar(shape)) {
            qn_unpack(&to->nodes, to, from, at, at + 1);
            at++;
        } else {
            *QN_PUSH(&open) =
                qn_tree_add(to, qn_tree_intern(to, *shape), from->nodes.items[at].value);
            *QN_PUSH(&open) = qn_span_end(from, at++);
        }
        for (; open.len > 0 && *QN_LAST(&open) == at; open.len -= 2) {
            qn_tree_close(to, open.items[open.len - 2]);
        }
    }
    qn_tree_close(to, top);
    QN_RELEASE(&open);
}

/* Each branch gives a level for each of its subtrees. */
static void stock_levels(qn_space *space, qn_drawn_sequence *sequence, const qn_tree *tree,
                         uint32_t top) {
    for (uint32_t slot = top + 1;
         slot < qn_span_end(tree, top) && sequence->items.len < MOST_STOCKED; slot++) {
        if (is_recursion(qn_shape_at(tree, slot)) &&
            qn_shape_at(tree, slot)->tag == sequence->shape.tag) {
            uint32_t level = qn_parent_of(tree, slot);
            while (level > top && !(is_recursion(qn_shape_at(tree, level)) &&
                                    qn_shape_at(tree, level)->tag == sequence->shape.tag)) {
                level = qn_parent_of(tree, level);
            }
            *QN_PUSH(&sequence->items) = qn_tree_len(&space->stock);
            qn_add_level(&space->stock, tree, level, slot);
        }
    }
}

static void stock_items(qn_space *space, qn_drawn_sequence *sequence, const qn_tree *tree,
                        uint32_t list) {
    list = sequence->is_spelled ? qn_spelling_at(tree, list) : list;
    if (list == 0) {
        return;
    }
    if (tree->nodes.items[list].size == 2 && qn_is_packed(qn_shape_at(tree, list + 1))) {
        sequence->is_scalar = true;
        sequence->item = *qn_shape_at(tree, list + 1);
        sequence->item.flags &= ~(uint32_t)(QN_SHAPE_PACKED | QN_SHAPE_LOCKED | QN_SHAPE_DERIVED);
    }
    uint32_t item = qn_tree_len(&space->stock);
    if (sequence->items.len < MOST_STOCKED) {
        qn_unpack(&space->stock.nodes, &space->stock, tree, list + 1, qn_span_end(tree, list));
    }
    for (; item < qn_tree_len(&space->stock); item = qn_span_end(&space->stock, item)) {
        *QN_PUSH(&sequence->items) = item;
    }
}

/* Stocks the items of a case's sequences, and appends the rest of it to a frame. Returns how many
 * sequences it has. */
static size_t take_apart(qn_space *space, const qn_tree *tree, uint32_t node, qn_tree *frame) {
    qn_drawn_sequence *sequence = qn_sequence_at(space, tree, node);
    if (sequence != NULL) {
        (sequence->is_recursion ? stock_levels : stock_items)(space, sequence, tree, node);
        qn_tree_add(frame, qn_tree_intern(frame, sequence->shape), qn_integer(0));
        return 1;
    }
    if (qn_is_scalar(qn_shape_at(tree, node))) {
        qn_unpack(&frame->nodes, frame, tree, node, node + 1);
        return 0;
    }
    const uint32_t top = qn_tree_add(frame, qn_tree_intern(frame, *qn_shape_at(tree, node)),
                                     tree->nodes.items[node].value);
    size_t sequences = 0;
    for (uint32_t child = node + 1; child < qn_span_end(tree, node);
         child = qn_span_end(tree, child)) {
        sequences += take_apart(space, tree, child, frame);
    }
    qn_tree_close(frame, top);
    return sequences;
}

/* The node of a sequence in a tree, or 0. */
static uint32_t node_of(const qn_space *space, const qn_drawn_sequence *sequence,
                        const qn_tree *tree) {
    uint32_t node = qn_tree_len(tree);
    while (node > 0 && (--node == 0 || qn_sequence_at(space, tree, node) != sequence)) {
    }
    return node;
}

/* Only the generator knows its words, so it is asked for a text of nothing but one of them. */
static void ask_spelling(learner *self, const qn_drawn_sequence *sequence, int64_t symbol,
                         qn_text *spelling) {
    qn_tree *proposal = &self->small;
    qn_tree_copy(proposal, &self->space->frame);
    const uint32_t list = node_of(self->space, sequence, proposal);
    const uint32_t count =
        (uint32_t)(sequence->room + sequence->room_per_size * (double)self->size);
    const qn_node item = {qn_integer(symbol), 1, qn_tree_intern(proposal, sequence->item)};
    for (uint32_t i = 0; i < count && list != 0; i++) {
        qn_tree_splice(proposal, list, list + 1, 0, &item, 1);
        proposal->nodes.items[list].value.integer++;
    }
    for (uint32_t node = 1; node < list && sequence->counter_key != 0; node++) {
        if (qn_shape_at(proposal, node)->key == sequence->counter_key) {
            proposal->nodes.items[node].value.integer = count;
        }
    }
    run(self, qn_replay_of(proposal, self->size), &self->large);
    const uint32_t text = node_of(self->space, sequence, &self->large);
    if (text != 0 && self->large.nodes.items[text].value.integer > 0) {
        const qn_column bytes = qn_bytes_of(&self->large, text);
        qn_text_add_bytes(spelling, bytes.first,
                          bytes.count / (size_t)self->large.nodes.items[text].value.integer);
    }
}

static void learn_alphabet(learner *self, qn_drawn_sequence *sequence) {
    const bool is_bytes = sequence->is_bytes;
    qn_alphabet *alphabet = &sequence->alphabet;
    qn_shape *item = &sequence->item;
    const bool is_code = is_bytes || (item->flags & QN_SHAPE_CHARACTER) != 0;
    item->max.integer = QN_MIN(item->max.integer, is_bytes  ? UINT8_MAX
                                                  : is_code ? INT8_MAX
                                                            : MOST_SYMBOLS - 1);
    alphabet->first = item->min.integer;
    for (int64_t symbol = item->min.integer; symbol <= item->max.integer; symbol++) {
        qn_text spelling = {0};
        if (is_code) {
            qn_text_add_bytes(&spelling, &(uint8_t){(uint8_t)symbol}, 1);
        } else {
            ask_spelling(self, sequence, symbol, &spelling);
        }
        *QN_PUSH(&alphabet->spellings) = spelling;
    }
    qn_alphabet_index(alphabet);
}

static qn_input model_input(const learner *self, uint64_t seed) {
    return (qn_input){.mode = seed % 2 == 0 ? QN_MODE_TYPICAL : QN_MODE_RANDOM,
                      .seed = seed,
                      .size = self->size,
                      .reach = 1};
}

void qn_space_learn(qn_space *space, qn_executor *executor, uint64_t max_size, uint64_t seed) {
    learner self = {
        .space = space, .executor = executor, .size = QN_MAX(QN_MIN(max_size / 2, MODEL_SIZE), 1)};
    space->max_size = max_size;
    qn_tree frame = {0};
    size_t most_sequences = 0;
    for (uint64_t i = 0; i < MODELS && max_size > 1; i++) {
        run(&self, model_input(&self, seed * 2 + i), &self.small);
        /* The least input may be larger than that. */
        if (qn_is_discard(self.outcome.verdict.kind) && most_sequences % 2 == 0 && i % 3 == 2) {
            self.size = QN_MIN(4 * self.size, max_size / 2);
            continue;
        }
        run(&self, qn_replay_of(&self.small, 2 * self.size), &self.large);
        if (self.small.nodes.len == 0 || self.large.nodes.len == 0) {
            continue;
        }
        find_sequences(&self, 0, 0);
        qn_tree_clear(&frame);
        /* A frame that is discarded would have all its patterns be. */
        const size_t sequences = 2 * take_apart(space, &self.small, 0, &frame) +
                                 (self.outcome.verdict.kind == QN_VERDICT_PASSED);
        if (sequences > most_sequences) {
            most_sequences = sequences;
            QN_SWAP(&frame, &space->frame);
        }
    }
    space->model_size = self.size;
    size_t kept = 0;
    for (qn_drawn_sequence *each = space->sequences.items; each < QN_END(&space->sequences);
         each++) {
        each->is_text &= each->is_scalar;
        if (each->items.len > 0 && node_of(space, each, &space->frame) != 0) {
            QN_SWAP(each, &space->sequences.items[kept]);
            kept++;
        } else {
            QN_RELEASE(&each->items);
        }
    }
    space->sequences.len = kept;
    for (qn_drawn_sequence *each = space->sequences.items; each < QN_END(&space->sequences);
         each++) {
        if (each->is_text) {
            learn_alphabet(&self, each);
        }
    }
    qn_tree_release(&frame);
    qn_tree_release(&self.small);
    qn_tree_release(&self.large);
    qn_outcome_release(&self.outcome);
}

void qn_space_release(qn_space *space) {
    for (size_t i = 0; i < space->sequences.len; i++) {
        qn_alphabet_release(&space->sequences.items[i].alphabet);
        QN_RELEASE(&space->sequences.items[i].items);
        QN_RELEASE(&space->sequences.items[i].pumps);
        qn_index_release(&space->sequences.items[i].pump_counts);
    }
    QN_RELEASE(&space->sequences);
    qn_tree_release(&space->frame);
    qn_tree_release(&space->stock);
}
