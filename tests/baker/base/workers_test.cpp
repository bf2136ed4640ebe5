#include "baker/base/support/workers.hpp"

#include <latch>
#include <stdexcept>
#include <vector>

#include <gmock/gmock.h>

namespace worldbake::baker {
namespace {

constexpr auto ways_to_run = {&Workers::run, &Workers::run_in_stretches};

TEST(WorkerThreads, RunEachTaskOnceAndCountThem) {
  for (const auto run : ways_to_run) {
    for (const unsigned threads : {1U, 2U, 7U}) {
      for (const std::size_t count : {0U, 1U, 3U, 1000U}) {
        std::size_t told = 0;
        const Workers workers{threads, [&](std::string_view, std::size_t done, std::size_t) {
                                EXPECT_EQ(done, ++told);
                              }};
        std::vector<int> runs(count);
        (workers.*run)("testing", count, [&](std::size_t index, unsigned worker) {
          EXPECT_LT(worker, threads);
          ++runs.at(index);
        });
        EXPECT_THAT(runs, testing::Each(1));
        EXPECT_EQ(told, count);
      }
    }
  }
}

TEST(WorkerThreads, StartOnTheirOwnStretches) {
  std::vector<std::vector<std::size_t>> taken(3);
  std::latch all_started(3);
  Workers{3, {}}.run_in_stretches("testing", 30, [&](std::size_t index, unsigned worker) {
    taken[worker].push_back(index);
    if (taken[worker].size() == 1) {
      all_started.arrive_and_wait();
    }
  });
  for (std::size_t worker = 0; worker < taken.size(); ++worker) {
    EXPECT_EQ(taken[worker].front(), worker * 10);
  }
}

TEST(WorkerThreads, HandOnWhatAnyTaskThrows) {
  for (const auto run : ways_to_run) {
    for (const std::size_t failing : {0U, 50U, 99U}) {
      const auto task = [&](std::size_t index, unsigned /*worker*/) {
        if (index == failing) {
          throw std::range_error("failed");
        }
      };
      EXPECT_THROW((Workers{4, {}}.*run)("testing", 100, task), std::range_error);
    }
  }
}

}  // namespace
}  // namespace worldbake::baker
