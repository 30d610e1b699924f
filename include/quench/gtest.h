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

#include <memory>

/* The failures of a case are kept from GoogleTest, and the first becomes the case's verdict. */
template <typename Test> void qn_gtest_case_(void *test) {
    testing::TestPartResultArray parts;
    {
        const testing::ScopedFakeTestPartResultReporter keeper(
            testing::ScopedFakeTestPartResultReporter::INTERCEPT_ALL_THREADS, &parts);
        static_cast<Test *>(test)->qn_body_();
    }
    for (int i = 0; i < parts.size(); i++) {
        const testing::TestPartResult &part = parts.GetTestPartResult(i);
        const char *file = part.file_name() != nullptr ? part.file_name() : "";
        if (part.failed()) {
            qn_fail_(file, part.line_number(), "%s", part.summary());
        } else if (part.skipped()) {
            qn_discard_(file, part.line_number(), "it was not skipped");
        }
    }
}

inline void qn_gtest_judge_(qn_result *result, const char *file, int line) {
    const std::unique_ptr<qn_result, void (*)(qn_result *)> owner(result, qn_result_free);
    if (qn_result_status(result) != QN_PASSED) {
        ADD_FAILURE_AT(file, line) << qn_result_report(result);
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
            qn_gtest_judge_(qn_run(#suite "." #name, qn_gtest_case_<qn_##suite##_##name##_>, this, \
                                   &qn_options_),                                                  \
                            __FILE__, __LINE__);                                                   \
        }                                                                                          \
    };                                                                                             \
    [[maybe_unused]] const testing::TestInfo *const qn_##suite##_##name##_info_ =                  \
        testing::RegisterTest(#suite, #name, nullptr, nullptr, __FILE__, __LINE__,                 \
                              []() -> fixture * { return new qn_##suite##_##name##_; });           \
    }                                                                                              \
    void qn_##suite##_##name##_::qn_body_()

#endif
