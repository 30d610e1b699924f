/* quench/cxx.h. */
#include <quench/cxx.h>

#include <map>
#include <memory>

#include "support/support.h"

namespace {

const qn_result *run(body_fn *body, void *user = nullptr) {
    qn_options options{};
    options.seed = 1;
    return keep_result(qn_run("subject", body, user, &options));
}

BODY(draws_objects) {
    QN_DRAW(std::vector<std::vector<bool>>, rows, qn_list(qn_list(qn_bool(), 1, 3), 1, 3));
    QN_DRAW(std::string, bytes, qn_bytes(2, 5));
    QN_DRAW_LIST(int, xs, qn_list(qn_int(1, 9), 2, 5));
    std::vector<int> copy;
    for (const int x : xs) {
        copy.push_back(x);
    }
    QN_ASSERT_EQ(xs, copy);
    QN_ASSERT_GE(rows.at(0).size(), 1);
    QN_ASSERT_LT(bytes, "");
}

BODY(compares_maps) {
    const std::map<std::string, int> ages = {{"a\n", 1}, {"b", 2}};
    QN_ASSERT_NE(ages, ages);
}

BODY(maps_and_filters) {
    const std::shared_ptr<int> step = *static_cast<std::shared_ptr<int> *>(user);
    const qn_gen *multiples = qn_filter(qn_int(0, 1000), [step](int x) { return x % *step == 0; });
    QN_DRAW(std::string, text,
            qn_map(multiples, [step](int x) { return std::to_string(x + *step); }));
    QN_ASSERT_LT(text.size(), 2);
}

BODY(has_a_neighbor) {
    const int secret = 123456;
    QN_DRAW(std::vector<int>, xs,
            qn_add_neighbor(
                qn_list(qn_int(0, 1000000), 0, 3),
                [&](std::vector<int> &value, const qn_step &) { value.assign(2, secret); }));
    qn_maximize(std::count(xs.begin(), xs.end(), secret));
    QN_ASSERT_NE(xs, std::vector<int>(2, secret));
}

BODY(filters_another_type) {
    QN_DRAW(int, x, qn_filter(qn_int(0, 9), [](double real) { return real > 0; }));
}

struct owner {
    static inline int alive;
    std::vector<int> items{1, 2, 3};
    owner() {
        alive++;
    }
    owner(const owner &) = delete;
    ~owner() {
        alive--;
    }
};

void append(void *state) {
    static_cast<owner *>(state)->items.push_back(0);
    QN_ASSERT_LT(static_cast<owner *>(state)->items.size(), 6);
}

BODY(runs_a_machine) {
    qn_run_machine<owner>({QN_COMMAND(append, .weight = 2)});
}

} // namespace

TEST(strings_and_vectors_are_drawn_compared_and_printed) {
    assert_string_equal(qn_result_message(run(draws_objects)),
                        R"(bytes < "" is false: "\0\0" < "")");
    assert_contains(qn_result_message(run(compares_maps)), R"(["a\n": 1, "b": 2] != [)");
}

TEST(lambdas_capture_and_end_with_their_case) {
    auto step = std::make_shared<int>(3);
    assert_values(run(maps_and_filters, &step), QN_FAILED, "text = map(9)");
    assert_int_equal(step.use_count(), 1);
    assert_values(run(has_a_neighbor), QN_FAILED, "xs = [123456, 123456]");
    assert_contains(qn_result_message(run(filters_another_type)), "qn_filter: the function takes");
}

TEST(a_machines_state_is_constructed_and_destroyed) {
    assert_values(run(runs_a_machine), QN_FAILED, "calls = [append(), append(), append()]");
    assert_int_equal(owner::alive, 0);
}

BODY(maps_to_strings_with_zeros) {
    const qn_gen *padded =
        qn_map(qn_int(1, 9), [](int x) { return "a" + std::string(size_t(x), '\0') + "b"; });
    const qn_gen *kept =
        qn_filter(padded, [](const std::string &text) { return text.back() == 'b'; });
    const qn_gen *pair = qn_map(kept, [](const std::string &text) {
        return std::vector{text, text};
    });
    QN_DRAW(std::string, one, padded);
    QN_DRAW(std::vector<std::string>, two, pair);
    QN_ASSERT_EQ(one.back(), 'b');
    QN_ASSERT_EQ(two.at(1).back(), 'b');
}

TEST(a_mapped_string_keeps_its_zeros) {
    assert_status(run(maps_to_strings_with_zeros), QN_PASSED);
}
