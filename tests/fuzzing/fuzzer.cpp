// libFuzzer, on the target that WORLDBAKE_FUZZ names. run.sh starts it.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "tests/fuzzing/targets/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace worldbake::test;
  static const char* const name = std::getenv("WORLDBAKE_FUZZ");
  static const FuzzTarget* const target =
      std::ranges::find(fuzz_targets, name != nullptr ? name : "", &FuzzTarget::first);
  promise(target != std::end(fuzz_targets), "WORLDBAKE_FUZZ names a target");
  target->second({reinterpret_cast<const char*>(data), size});
  return 0;
}
