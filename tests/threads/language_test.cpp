/* The standard library's threads, locks and waits are scheduled too. */
#include "support/support.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace {

struct account {
    std::mutex lock;
    std::condition_variable changed;
    int balance = 0;
};

void deposit(account &to) {
    int before = 0;
    {
        const std::lock_guard<std::mutex> held(to.lock);
        before = to.balance;
    }
    const std::lock_guard<std::mutex> held(to.lock);
    to.balance = before + 1;
    to.changed.notify_all();
}

void deposit_twice(size_t, void *user) {
    account &shared = *static_cast<account *>(user);
    std::thread other(deposit, std::ref(shared));
    deposit(shared);
    other.join();
    std::unique_lock<std::mutex> held(shared.lock);
    QN_ASSERT(
        shared.changed.wait_for(held, std::chrono::hours(1), [&] { return shared.balance == 2; }));
}

} // namespace

BODY(deposits) {
    account shared;
    qn_run_threads(1, deposit_twice, &shared);
}

TEST(a_race_between_two_guards_is_shown_by_the_users_lines) {
    qn_options options = {};
    options.seed = 1;
    const qn_result *result = keep_result(qn_run("subject", deposits, nullptr, &options));
    assert_status(result, QN_FAILED);
    assert_contains(qn_result_report(result), "wait_for");
    assert_contains(qn_result_report(result), "account&) at language_test.cpp:");
}
