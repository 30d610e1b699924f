/* A black box's inputs, as bytes and as cases. A case holds its input, if the box's generator can
 * give that. A file that is longer, or outside the grammar, must run whole too, so its case holds
 * the file's path and length instead. */
#include "cli/black_box.h"

#include "base/file.h"
#include "choice/strings.h"
#include "gen/gen.h"
#include "gen/spelling.h"
#include "run/samples.h"

#include <quench/quench.h>

#include <sys/stat.h>

#define FILE_DRAW "sample_file"
#define LENGTH_DRAW "sample_bytes"

const qn_gen *qn_inputs_of(const qn_black_box *box, size_t size) {
    if (box->grammar_path.len == 0) {
        return qn_bytes(0, size);
    }
    const qn_language_source source = {QN_ABNF,
                                       box->command->octets != NULL ? QN_AS_OCTETS : QN_AS_UTF8,
                                       qn_text_string(&box->grammar), .start = box->start_rule};
    const qn_gen *gen = qn_gen_of_language(box->grammar_path.items, source, 0, size);
    return box->command->near_misses != NULL ? qn_with_near_misses(gen) : gen;
}

typedef struct ascii_gen {
    qn_gen gen;
    const qn_gen *inner;
} ascii_gen;

/* What is recorded is the ASCII, so a case means the same to a run that lacks the flag. */
static void draw_ascii(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const qn_gen *inner = ((const ascii_gen *)gen)->inner;
    const qn_checkpoint before = qn_checkpoint_of(run);
    qn_printed *printed = run->printed;
    run->printed = NULL;
    qn_input_bytes drawn;
    qn_gen_draw(inner, run, slot, &drawn);
    run->printed = printed;
    for (size_t i = 0; i < drawn.len; i++) {
        const uint8_t byte = drawn.items[i] & 0x7F;
        const bool is_allowed = (byte >= ' ' && byte <= '~') || (byte >= '\t' && byte <= '\r');
        drawn.items[i] = is_allowed ? byte : ' ';
    }
    qn_rewind_record(run, before);
    qn_gen_draw_value(inner, run, slot, &drawn, out);
}

static const qn_gen *in_ascii(const qn_gen *bytes) {
    static const qn_gen_ops ops = {draw_ascii, NULL, NULL};
    ascii_gen *self = qn_gen_wrap(sizeof *self, &ops, bytes);
    self->inner = bytes;
    return &self->gen;
}

static qn_input_bytes draw_bytes(const char *name, const qn_gen *gen) {
    qn_draw_site_ *site = qn_case_take(qn_current, sizeof *site);
    *site = (qn_draw_site_){.name = name, .is_list = true, .type = QN_TYPE(uint8_t)};
    qn_input_bytes input;
    qn_draw_(site, gen, &input);
    return input;
}

bool qn_is_case_of_file(const qn_tree *tree) {
    return tree != NULL && qn_tree_len(tree) > 1 &&
           qn_shape_at(tree, 1)->key == qn_key_of(FILE_DRAW);
}

/* The length keeps the shrinker's edits of the path from leading to other files. */
static qn_input_bytes draw_file(void) {
    const qn_input_bytes name = draw_bytes(FILE_DRAW, qn_bytes(0, PATH_MAX));
    QN_DRAW(int64_t, sample_bytes, qn_i64(0, INT64_MAX));
    char *path = memcpy(qn_alloc(name.len + 1), name.items, name.len);
    path[name.len] = '\0';
    struct stat about;
    qn_text bytes = {0};
    qn_text ignored = {0};
    const bool is_read = stat(path, &about) == 0 && S_ISREG(about.st_mode) &&
                         about.st_size == sample_bytes &&
                         qn_read_file(path, SIZE_MAX, &bytes, &ignored);
    QN_RELEASE(&ignored);
    qn_defer(free, bytes.items);
    if (!is_read) {
        qn_end_case(qn_current, QN_VERDICT_DISCARDED, "its file is gone, or has changed");
    }
    return (qn_input_bytes){(uint8_t *)bytes.items, bytes.len};
}

qn_input_bytes qn_draw_input(const qn_black_box *box, const qn_gen *gen) {
    return qn_is_case_of_file(qn_current->input->proposal)
               ? draw_file()
               : draw_bytes(box->draw.text,
                            box->command->fuzzer.only_ascii != 0 ? in_ascii(gen) : gen);
}

static void make_string_case(qn_tree *tree, const char *name, const char *bytes, size_t len) {
    qn_tree_clear(tree);
    qn_tree_add(tree, qn_tree_intern(tree, (qn_shape){.kind = QN_NODE_GROUP}), qn_integer(0));
    qn_tree_add(tree,
                qn_tree_intern(tree, (qn_shape){.kind = QN_NODE_LIST, .key = qn_key_of(name)}),
                qn_integer(0));
    qn_tree_close(tree, 0);
    qn_put_string(tree, 1, (const uint8_t *)bytes, len);
}

static void only_draw(void *box) {
    qn_draw_input(box, qn_inputs_of(box, QN_MAX_LENGTH));
}

static bool is_drawn_whole(qn_black_box *box, const qn_tree *proposal, const qn_text *bytes) {
    if (box->grammar_path.len == 0 && box->command->fuzzer.only_ascii == 0) {
        return true;
    }
    qn_running *run = qn_running_create((qn_body){.call = only_draw, .user = box});
    const qn_input input = qn_replay_of(proposal, QN_MAX_LENGTH);
    qn_tree record = {0};
    qn_outcome outcome = {0};
    run->executor.execute(&run->executor, &input, &record, &outcome, NULL);
    const bool is = outcome.verdict.kind == QN_VERDICT_PASSED && qn_has_sample(&record, 0, bytes);
    qn_tree_release(&record);
    qn_outcome_release(&outcome);
    qn_running_destroy(run);
    return is;
}

void qn_make_input_case(const qn_trial *trial, const char *path, const qn_text *bytes,
                        qn_tree *proposal) {
    qn_black_box *box = trial->property->body.user;
    if (bytes->len <= QN_MAX_LENGTH) {
        make_string_case(proposal, box->draw.text, qn_text_string(bytes), bytes->len);
        if (path == NULL || is_drawn_whole(box, proposal, bytes)) {
            return;
        }
    }
    const qn_shape length = {
        .kind = QN_NODE_INTEGER, .key = qn_key_of(LENGTH_DRAW), .max.integer = INT64_MAX};
    make_string_case(proposal, FILE_DRAW, path, strlen(path));
    qn_tree_add(proposal, qn_tree_intern(proposal, length), qn_integer((int64_t)bytes->len));
    qn_tree_close(proposal, 0);
}

bool qn_input_of_case(const qn_tree *record, qn_text *bytes, qn_text *error) {
    const bool is_file = qn_is_case_of_file(record);
    const uint32_t node = is_file ? 2 : qn_tree_len(record) - 1; /* unless there are no bytes */
    qn_text held = {0};
    for (uint32_t i = 0; node < qn_tree_len(record) && qn_is_packed(qn_shape_at(record, node)) &&
                         i < qn_choices_at(record, node);
         i++) {
        qn_text_add_bytes(
            &held, &(uint8_t){(uint8_t)qn_get_value(record, (qn_place){node, i}).integer}, 1);
    }
    if (!is_file) {
        *bytes = held;
        return true;
    }
    const bool is_read = qn_read_file(qn_text_string(&held), SIZE_MAX, bytes, error);
    QN_RELEASE(&held);
    return is_read;
}
