#include "store/old_commands.h"

#include "base/text.h"
#include "choice/named.h"

#define CALLS "calls"

enum {
    /* A file cannot make us take much memory for nothing. */
    MOST_COMMANDS = 4096
};

/* The list of the only machine's calls, or 0. */
static uint32_t find_calls(const qn_tree *tree) {
    uint32_t found = 0;
    size_t count = 0;
    for (uint32_t node = 1; node < qn_tree_len(tree); node++) {
        const qn_shape *shape = qn_shape_at(tree, node);
        if (shape->key == qn_key_of(CALLS) && shape->kind == QN_NODE_LIST &&
            tree->nodes.items[node].size > 1 &&
            qn_shape_at(tree, node + 1)->kind == QN_NODE_ALTERNATIVE) {
            found = node;
            count++;
        }
    }
    return count == 1 ? found : 0;
}

/* Finds the next line like "  3. insert(key = 1)", and gives where its name begins; or NULL. */
static const char *find_call(const char *text, unsigned long number) {
    while ((text = strchr(text, '\n')) != NULL) {
        text += 1 + strspn(text + 1, " ");
        char *end = NULL;
        if (strtoul(text, &end, 10) == number && strncmp(end, ". ", 2) == 0) {
            return end + 2;
        }
    }
    return NULL;
}

/* Leaves in `names` a copy of each, by its place. */
static bool read_names(const qn_tree *tree, uint32_t list, const char *text, qn_texts *names) {
    unsigned long number = 0;
    for (uint32_t turn = list + 1; turn < qn_span_end(tree, list); turn = qn_span_end(tree, turn)) {
        const uint64_t place = (uint64_t)tree->nodes.items[turn].value.integer;
        text = find_call(text, ++number);
        if (text == NULL || place >= MOST_COMMANDS ||
            qn_shape_at(tree, turn)->kind != QN_NODE_ALTERNATIVE) {
            return false;
        }
        while (names->len <= place) {
            *QN_PUSH(names) = (qn_text){0};
        }
        qn_text *name = &names->items[place];
        const size_t len = strcspn(text, "(\n");
        if (name->len == 0) {
            qn_text_add_bytes(name, text, len);
        } else if (name->len != len || strncmp(name->items, text, len) != 0) {
            return false;
        }
    }
    return true;
}

void qn_name_old_commands(qn_tree *tree, const char *values) {
    const uint32_t list = find_calls(tree);
    const char *text = strstr(values, CALLS " = [\n");
    qn_texts names = {0};
    if (list != 0 && text != NULL && read_names(tree, list, text, &names) && names.len > 0) {
        qn_shape shape = {.kind = QN_NODE_ALTERNATIVE};
        qn_name_choices(&shape, QN_SHAPE_COMMAND, (const char *const *)&names.items->items,
                        sizeof(qn_text), names.len);
        for (uint32_t turn = list + 1; turn < qn_span_end(tree, list);
             turn = qn_span_end(tree, turn)) {
            tree->nodes.items[turn].shape = qn_tree_intern(tree, shape);
        }
    }
    qn_texts_release(&names);
}
