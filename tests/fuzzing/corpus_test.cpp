// Replays the fuzzers' corpus. An input named `seed-...` is valid. Each other once found a fault.
#include <gtest/gtest.h>

#include "tests/fuzzing/targets/targets.hpp"
#include "tests/support/scratch_folder.hpp"

namespace worldbake::test {
namespace {

using Corpus = testing::TestWithParam<std::size_t>;

TEST_P(Corpus, BreaksNoPromiseAndItsSeedsAreAccepted) {
  const auto [target, fuzz] = fuzz_targets[GetParam()];
  setenv("WORLDBAKE_THOROUGH", "1", 1);
  const FileContents inputs = contents_of(std::filesystem::path(WORLDBAKE_CORPUS) / target);
  ASSERT_FALSE(inputs.empty());
  for (const auto& [name, input] : inputs) {
    SCOPED_TRACE(name);
    const bool is_accepted = fuzz(input);
    EXPECT_TRUE(is_accepted || !name.starts_with("seed-"));
  }
}

INSTANTIATE_TEST_SUITE_P(, Corpus, testing::Range(std::size_t{0}, std::size(fuzz_targets)),
                         [](const auto& each) {
                           return std::string(fuzz_targets[each.param].first);
                         });

}  // namespace
}  // namespace worldbake::test
