/* Properties as tests of a GoogleTest suite, with its own EXPECT_* and ASSERT_*. docs/projects.md
 * has a whole one.
 *
 *     QN_GTEST(Sort, StaysFast, .steps = 2000) {
 *         ...
 *     }
 *
 * QN_GTEST_F takes a fixture, as TEST_F does, which is set up once for all the cases. */
#ifndef QUENCH_GTEST_H
#define QUENCH_GTEST_H

#include <quench/quench.h>

#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include <cstdio>
#include <memory>
#include <optional>

/* Keeps the failures of all the cases from GoogleTest, and makes the first of each its verdict. */
class qn_gtest_keeper_ : testing::ScopedFakeTestPartResultReporter {
  public:
    qn_gtest_keeper_(testing::TestPartResult *mirror, void (*body)(void *test), void *test)
        : ScopedFakeTestPartResultReporter(INTERCEPT_ALL_THREADS, nullptr), mirror_(mirror),
          body_(body), test_(test) {
    }

    ~qn_gtest_keeper_() override {
        show(success());
    }

    static void run_case(void *keeper) {
        auto *self = static_cast<qn_gtest_keeper_ *>(keeper);
        self->show(success());
        self->skip_.reset();
        self->body_(self->test_);
        if (self->skip_) {
            const char *file = self->skip_->file_name();
            qn_discard_(file != nullptr ? file : "", self->skip_->line_number(),
                        "it was not skipped");
        }
    }

  private:
    static testing::TestPartResult success() {
        return {testing::TestPartResult::kSuccess, nullptr, -1, ""};
    }

    void show(const testing::TestPartResult &part) {
        if (mirror_ != nullptr) {
            *mirror_ = part;
        }
    }

    void ReportTestPartResult(const testing::TestPartResult &part) override {
        if (part.skipped()) {
            skip_ = part;
        } else if (part.failed()) {
            qn_fail_later_(part.file_name(), part.line_number(), part.summary());
            if (mirror_ == nullptr || !mirror_->fatally_failed()) {
                show(part);
            }
        }
    }

    testing::TestPartResult *mirror_;
    void (*body_)(void *test);
    void *test_;
    std::optional<testing::TestPartResult> skip_;
};

/* HasFatalFailure() and its kin read the test's own results, which cannot be removed. So one is
 * added here, to be overwritten with how the running case stands. */
inline testing::TestPartResult *qn_gtest_mirror_() {
    const testing::TestResult *parts =
        testing::UnitTest::GetInstance()->current_test_info()->result();
    const int place = parts->total_part_count();
    GTEST_SUCCEED();
    return parts->total_part_count() > place
               ? const_cast<testing::TestPartResult *>(&parts->GetTestPartResult(place))
               : nullptr;
}

inline void qn_gtest_run_(const char *name, void (*body)(void *test), void *test,
                          const qn_options *options, const char *file, int line) {
    std::unique_ptr<qn_result, void (*)(qn_result *)> result(nullptr, qn_result_free);
    {
        qn_gtest_keeper_ keeper(qn_gtest_mirror_(), body, test);
        result.reset(qn_run(name, qn_gtest_keeper_::run_case, &keeper, options));
    }
    if (qn_result_status(result.get()) != QN_PASSED) {
        ADD_FAILURE_AT(file, line) << qn_result_report(result.get());
    } else if (qn_result_has_warning(result.get())) {
        (void)std::fputs(qn_result_report(result.get()), stdout);
    }
}

#define QN_GTEST(suite, ...) QN_GTEST_(suite, testing::Test, __VA_ARGS__, QN_NO_OPTIONS_)
#define QN_GTEST_F(fixture, ...) QN_GTEST_(fixture, fixture, __VA_ARGS__, QN_NO_OPTIONS_)
#define QN_GTEST_(suite, fixture, name, ...)                                                       \
    namespace {                                                                                    \
    struct qn_##suite##_##name##_ : fixture {                                                      \
        void qn_body_();                                                                           \
        void TestBody() override {                                                                 \
            qn_options qn_options_{};                                                              \
            QN_ASSIGN_(qn_options_, __VA_ARGS__);                                                  \
            qn_gtest_run_(                                                                         \
                #suite "." #name,                                                                  \
                [](void *test) { static_cast<qn_##suite##_##name##_ *>(test)->qn_body_(); }, this, \
                &qn_options_, __FILE__, __LINE__);                                                 \
        }                                                                                          \
    };                                                                                             \
    [[maybe_unused]] const testing::TestInfo *const qn_##suite##_##name##_info_ =                  \
        testing::RegisterTest(#suite, #name, nullptr, nullptr, __FILE__, __LINE__,                 \
                              []() -> fixture * { return new qn_##suite##_##name##_; });           \
    }                                                                                              \
    void qn_##suite##_##name##_::qn_body_()

#endif
