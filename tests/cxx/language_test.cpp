/* The headers as C++17, where a verdict is an exception. */
#include <stdexcept>
#include <string>

#include "support/support.h"

namespace {

struct counts {
    int built = 0;
    int destroyed = 0;
    qn_status ending = QN_PASSED;
};

class guard {
  public:
    explicit guard(counts &seen) : seen_(seen) {
        seen_.built++;
    }
    guard(const guard &) = delete;
    guard &operator=(const guard &) = delete;
    ~guard() {
        seen_.destroyed++;
    }

  private:
    counts &seen_;
};

const qn_result *run(body_fn *body, void *user) {
    qn_options options{};
    options.seed = 1;
    return keep_result(qn_run("subject", body, user, &options));
}

/* Called by the library, so the verdict passes through frames of C. */
void build_guarded(void *out, void *user) {
    counts &seen = *static_cast<counts *>(user);
    const guard inner(seen);
    QN_DRAW(int, x, qn_int(0, seen.ending == QN_ERROR ? -1 : 1000));
    qn_assume(seen.ending != QN_GAVE_UP);
    QN_ASSERT(seen.ending != QN_FAILED || x < 10);
    *static_cast<int *>(out) = x;
}

BODY(holds_guards) {
    const guard outer(*static_cast<counts *>(user));
    QN_DRAW(int, built, QN_COMPOSE(int, build_guarded, user));
}

BODY(throws) {
    QN_DRAW(int, x, qn_int(0, 1000));
    if (x >= 10) {
        throw std::runtime_error("too large: " + std::to_string(x));
    }
}

BODY(catches_its_own_errors) {
    try {
        QN_ASSERT(false);
    } catch (const std::exception &) {
        ++*static_cast<int *>(user);
    }
}

BODY(catches_everything) {
    try {
        QN_ASSERT(false);
    } catch (...) {
        ++*static_cast<int *>(user);
    }
}

enum class kind {
    none,
    some
};

struct option {
    kind tag;
    double value;
};

struct pair {
    bool flag;
    option inner;
};

/* As one expression, these take clang-tidy minutes. */
QN_GEN(maybes, QN_UNION(option, tag, QN_EMPTY_VARIANT(kind::none),
                        QN_VARIANT(kind::some, QN_FIELD(option, value, qn_double(1, 2)))));
QN_GEN(pairs, QN_STRUCT(pair, QN_FIELD(pair, flag, qn_bool()), QN_FIELD(pair, inner, maybes())));

BODY(uses_the_macros) {
    QN_DRAW(pair, both, pairs());
    QN_DRAW(kind, named, QN_ENUM("none", "some"));
    QN_DRAW_LIST(int, xs, qn_list(QN_ONE_OF(qn_int(5, 6), QN_WEIGHTED({1, qn_int(7, 8)})), 1, 3));
    QN_APPEND(&xs, 1);
    QN_ASSERT_GT(xs.len, 1);
    QN_ASSERT_EQ(std::string("text").c_str(), "text");
    qn_maximize(xs.len);
    QN_ASSERT_EQ(both.inner.tag, kind::none);
}

counts declared_counts;

} // namespace

TEST(destructors_run_however_a_case_ends) {
    for (const qn_status ending : {QN_PASSED, QN_FAILED, QN_GAVE_UP, QN_ERROR}) {
        counts seen;
        seen.ending = ending;
        assert_status(run(holds_guards, &seen), ending);
        assert_true(seen.built >= 2);
        assert_int_equal(seen.destroyed, seen.built);
    }
}

TEST(an_uncaught_exception_is_a_failure_that_shrinks) {
    const qn_result *result = run(throws, nullptr);
    assert_values(result, QN_FAILED, "x = 10");
    assert_contains(qn_result_message(result), "uncaught exception: too large: 10");
}

TEST(a_handler_cannot_hide_a_verdict) {
    int caught = 0;
    assert_status(run(catches_its_own_errors, &caught), QN_FAILED);
    assert_int_equal(caught, 0);
    assert_status(run(catches_everything, &caught), QN_FAILED);
    assert_true(caught > 0);
}

TEST(the_macros_work_as_they_do_in_c) {
    assert_values(run(uses_the_macros, nullptr), QN_FAILED,
                  "both = {flag = false, inner = kind::some{value = 1}}, named = none, xs = [5]");
}

QN_FORALL_TARGETED(declared, .seed = 1, .steps = 50, .stop_at = QN_AT(1e9)) {
    const guard held(declared_counts);
    QN_DRAW(int, x, qn_int(0, 1000));
    qn_maximize(x);
    QN_ASSERT_LT(x, 10);
}

TEST(constants_and_functions_work) {
    const auto body = [](void *) {
        QN_DRAW(const char *, word, QN_CONSTANT(const char *, "word"));
        QN_DRAW(qn_fn *, f, qn_function(qn_string(0, 9), QN_CONSTANT(int, 4)));
        qn_label("%s", word);
        QN_ASSERT_NE(QN_CALL(int, f, "word"), QN_CALL(int, f, word));
    };
    assert_values(keep_result(qn_run("subject", body, nullptr, nullptr)), QN_FAILED,
                  "word = \"word\", f = [_ -> 4]");
}

TEST(a_declared_property_runs_its_destructors_too) {
    char program[] = "program";
    char in_this_process[] = "--isolation=none";
    char *arguments[] = {program, in_this_process, nullptr};
    assert_int_equal(qn_main(2, arguments), 1);
    assert_true(declared_counts.built > 0);
    assert_int_equal(declared_counts.destroyed, declared_counts.built);
}
