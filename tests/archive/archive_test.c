/* The archive by itself. */
#include "support/support.h"

#include "archive/entries.h"
#include "choice/column.h"

/* A tree whose only list is `len` bytes, each of them `value`. */
static qn_tree tree_of(uint8_t value, uint32_t len) {
    qn_tree tree = {0};
    qn_tree_add(&tree, qn_tree_intern(&tree, (qn_shape){.kind = QN_NODE_GROUP}), qn_integer(0));
    qn_tree_add(&tree, qn_tree_intern(&tree, (qn_shape){.kind = QN_NODE_LIST}), qn_integer(len));
    const qn_shape byte = {.max.integer = UINT8_MAX, .flags = QN_SHAPE_PACKED};
    qn_tree_add(&tree, qn_tree_intern(&tree, byte), (qn_value){.packed = {0, len}});
    memset(qn_buffer_add(&tree.packed, len), value, len);
    qn_tree_close(&tree, 1);
    qn_tree_close(&tree, 0);
    return tree;
}

static void offer(qn_archive *archive, uint64_t first_id, uint64_t ids, uint8_t score,
                  uint32_t len) {
    qn_tree tree = tree_of(score, len);
    qn_kept_case *kept = qn_archive_keep(archive, &tree);
    for (uint64_t id = first_id; id < first_id + ids; id++) {
        qn_archive_put(
            archive,
            &(qn_rating){.id = id, .score = score, .step = 1, .kind = QN_FEATURE_BLOCK_COUNT},
            kept);
    }
    qn_tree_release(&tree);
}

static int first_byte_of(const qn_archive *archive, uint64_t id) {
    return qn_archive_find(archive, id)->kept->tree.packed.bytes.items[0];
}

TEST(a_case_is_stored_once_also_on_a_wire_and_goes_with_its_last_feature) {
    qn_archive archive = {0};
    qn_archive read = {0};
    qn_wire wire = {0};
    offer(&archive, 1, 100, 5, 50000);
    qn_wire_archive(&wire, &archive);
    assert_between(wire.bytes.len, 50000, 70000);
    qn_wire_begin_reading(&wire);
    qn_wire_archive(&wire, &read);
    assert_between(read.bytes, 50000, 51000);
    assert_int_equal(first_byte_of(&read, 100), 5);
    offer(&read, 1, 100, 6, 10);
    assert_between(read.bytes, 10, 1000);
    qn_archive_release(&archive);
    qn_archive_release(&read);
    QN_RELEASE(&wire.bytes);
}

TEST(a_merge_keeps_the_better_case_and_of_equals_the_earlier) {
    qn_archive all = {0};
    qn_archive later = {0};
    offer(&all, 1, 3, 5, 10);
    offer(&later, 1, 1, 4, 10);
    offer(&later, 2, 1, 5, 10);
    offer(&later, 3, 2, 6, 10);
    qn_archive_merge(&all, &later, 100);
    static const int expected[][2] = {{5, 1}, {5, 1}, {6, 101}, {6, 101}};
    for (uint64_t id = 1; id <= COUNT(expected); id++) {
        assert_int_equal(first_byte_of(&all, id), expected[id - 1][0]);
        assert_int_equal(qn_archive_find(&all, id)->rating.step, expected[id - 1][1]);
    }
    qn_archive_release(&all);
}

TEST(when_memory_is_short_the_coldest_cases_go) {
    qn_archive archive = {0};
    for (uint8_t score = 1; score <= 100; score++) {
        offer(&archive, score, 1, score, 10000);
    }
    qn_archive_trim(&archive, 500000);
    assert_between(archive.bytes, 250000, 500000);
    assert_null(qn_archive_find(&archive, 1)->kept);
    assert_int_equal(first_byte_of(&archive, 100), 100);
    qn_archive_release(&archive);
}
