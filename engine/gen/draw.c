/* quench/draw.h: draws in a body or a builder, keyed by name, and open lists. */
#include "gen/gen.h"

#include "choice/scalar.h"

#include <inttypes.h>
#include <stdio.h>

void qn_gen_draw_and_print(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    gen->ops->draw(gen, run, slot, out);
    gen->ops->print(gen, out, run->printed);
}

uint32_t qn_encode_node(qn_running *run, const qn_shape *shape, uint32_t key, qn_value value) {
    if (qn_tree_len(run->record) == QN_MAX_CHOICES || run->record->shapes.len >= QN_MAX_CHOICES) {
        qn_end_case(run, QN_VERDICT_DISCARDED, "a value has more than %d parts", QN_MAX_CHOICES);
    }
    return qn_tree_add(run->record, qn_tree_intern_as(run->record, shape, key, shape->flags),
                       value);
}

static void check_valid(qn_running *run, const qn_gen *refusal) {
    if (refusal != NULL) {
        qn_end_case(run, QN_VERDICT_MISUSE, "%s", refusal->mistake);
    }
}

static void check_type(qn_running *run, const qn_draw_site_ *site, const qn_gen *gen) {
    if (!site->is_list) {
        if (!qn_type_fits(&site->type, &gen->type)) {
            qn_end_case(run, QN_VERDICT_MISUSE,
                        "%s is declared as %s, but its generator gives %s%s", site->name,
                        qn_type_text(&site->type), qn_type_text(&gen->type),
                        gen->item != NULL ? "; use QN_DRAW_LIST" : "");
        }
    } else if (gen->item != NULL) {
        if (!qn_type_fits(&site->type, gen->item)) {
            qn_end_case(run, QN_VERDICT_MISUSE,
                        "the items of %s are declared as %s, but its generator gives items of %s",
                        site->name, qn_type_text(&site->type), qn_type_text(gen->item));
        }
    } else if (!qn_type_fits(&QN_TYPE(qn_native_list), &gen->type)) {
        qn_end_case(run, QN_VERDICT_MISUSE,
                    "%s is declared as a list, but its generator gives %s; use QN_DRAW", site->name,
                    qn_type_text(&gen->type));
    }
}

/* Each thread's draws have names of their own, so that another schedule gives it the same values.
 */
__attribute__((noinline)) static const char *name_in_thread(qn_running *run, const char *name) {
    const size_t size = strlen(name) + sizeof " in thread 4294967295";
    char *longer = qn_case_take(run, size);
    (void)snprintf(longer, size, "%s in thread %" PRIu32, name, run->thread - 1);
    return longer;
}

qn_slot qn_find_named(qn_running *run, const char *name) {
    if (run->thread != 0 && run->frames.len == run->thread_frames) {
        name = name_in_thread(run, name);
    }
    qn_print_token(run->printed, QN_TOKEN_NAME, name);
    const uint32_t key = qn_key_of(name);
    qn_learn_key(run->key_names, key, name);
    return qn_span_find(run, &QN_LAST(&run->frames)->span, key);
}

static void check_may_draw(qn_running *run) {
    if (run->in_pure_function) {
        qn_end_case(run, QN_VERDICT_MISUSE,
                    "a filter, a map, a QN_CUSTOM, a shrinker or a precondition must not draw; "
                    "use QN_COMPOSE");
    }
    if (run->has_stopped_drawing) {
        qn_end_case(run, QN_VERDICT_MISUSE,
                    "a parallel command must draw before its first switch point: draw its "
                    "arguments, and then call the system");
    }
}

static bool is_one_number(const qn_gen *gen) {
    return (gen->shape.flags & QN_SHAPE_REFERENCE) != 0 || qn_is_variable(&gen->shape);
}

__attribute__((noinline)) static void draw_scripted(const qn_gen *gen, qn_running *run,
                                                    qn_slot slot, void *out) {
    const qn_checkpoint before = qn_checkpoint_of(run);
    run->script_left--;
    qn_encode_node(run, &gen->shape, slot.key, qn_value_of_number(&gen->shape, *run->script++));
    qn_gen_draw_encoded(gen, run, slot, before, out);
}

void qn_draw_(const qn_draw_site_ *site, const qn_gen *gen, void *out) {
    qn_running *run = qn_running_for("QN_DRAW");
    if (run == NULL) {
        memset(out, 0, site->is_list ? sizeof(qn_native_list) : site->type.size);
        return;
    }
    const qn_draw_site_ *outer_site = run->site;
    run->site = site;
    check_may_draw(run);
    check_valid(run, qn_gen_refuse(gen, "QN_DRAW"));
    check_type(run, site, gen);
    const qn_slot slot = qn_find_named(run, site->name);
    if (run->script_left > 0 && run->frames.len == run->script_frames && is_one_number(gen)) {
        draw_scripted(gen, run, slot, out);
    } else {
        qn_gen_draw(gen, run, slot, out);
    }
    run->site = outer_site;
}

void qn_call_in_group(qn_running *run, qn_slot slot, const qn_shape *shape,
                      void (*fn)(void *out, void *user), void *out, void *user) {
    const size_t outer_sealed = run->sealed_frames;
    const size_t frames = qn_frame_open(run, slot, shape);
    run->sealed_frames = frames;
    qn_print_token(run->printed, QN_TOKEN_RECORD, "");
    fn(out, user);
    qn_frames_close(run, frames);
    run->sealed_frames = outer_sealed;
}

/* How many frames there are up to and including the list's; 0 if it is not open. */
static size_t frames_through(const qn_running *run, const qn_open_list *list) {
    size_t count = list->id_ != 0 ? run->frames.len : 0;
    while (count > 0 && run->frames.items[count - 1].open_list != list->id_) {
        count--;
    }
    return count;
}

static void begin_list(qn_running *run, qn_open_list *list, uint32_t tag) {
    check_valid(run, qn_gen_refuse_lengths(list->min_len_, list->max_len_, list->name_));
    const qn_shape shape = qn_span_shape(QN_NODE_LIST, tag, list->min_len_, list->max_len_);
    qn_frame frame = {.open_list = ++run->open_lists};
    frame.turns_left =
        qn_list_open(run, &frame.span, qn_find_named(run, list->name_), &shape, UINT64_MAX);
    *QN_PUSH(&run->frames) = frame;
    list->id_ = frame.open_list;
    qn_print_token(run->printed, QN_TOKEN_LIST, "");
}

bool qn_more(qn_open_list *list) {
    qn_running *run = qn_running_for("qn_more");
    if (run == NULL) {
        return false;
    }
    check_may_draw(run);
    const uint32_t tag = qn_tag_mix(QN_TAG_OPEN_LIST, qn_key_of(list->name_));
    if (list->id_ == 0) {
        begin_list(run, list, tag);
    }
    const size_t frames = frames_through(run, list);
    if (frames == 0) {
        return false;
    }
    if (frames <= run->sealed_frames) {
        qn_end_case(run, QN_VERDICT_MISUSE,
                    "qn_more: %s was begun outside this builder or neighbor", list->name_);
    }
    qn_frames_close(run, frames);
    qn_frame *frame = QN_LAST(&run->frames);
    if (frame->turns_left == 0) {
        qn_frames_close(run, frames - 1);
        return false;
    }
    frame->turns_left--;
    const qn_shape turn = {.kind = QN_NODE_GROUP, .tag = qn_tag_mix(tag, 0)};
    qn_frame_open(run, qn_span_next(&frame->span), &turn);
    qn_print_token(run->printed, QN_TOKEN_RECORD, "");
    return true;
}
