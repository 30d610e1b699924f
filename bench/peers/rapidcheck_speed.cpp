// The speed test for RapidCheck, which has no search. It prints the seconds that it ran.
#include <rapidcheck.h>

#include <chrono>
#include <cstdio>
#include <numeric>
#include <vector>

int main() {
    const auto lists = rc::gen::container<std::vector<int>>(
        64, rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 256)));
    const auto start = std::chrono::steady_clock::now();
    const bool passed = rc::check([&lists] {
        const std::vector<int> items = *lists;
        RC_ASSERT(std::accumulate(items.begin(), items.end(), 0) >= 0);
    });
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    std::printf("%f\n", spent.count());
    return passed ? 0 : 1;
}
