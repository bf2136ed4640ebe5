#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace worldbake::test {

/// One benchmark's figure divided by another's, from the same run. Both are medians. Time is CPU
/// time, unless the benchmark asks for real or manual time.
struct Ratio {
  std::string label;
  std::string numerator;     ///< The name that a benchmark was registered with.
  std::string denominator;   ///< Likewise. If it is empty, the figure is shown as it is.
  std::string counter = {};  ///< The figure to compare. By default, seconds.
  std::optional<double> at_least = {};
  std::optional<double> at_most = {};
};

/// The folder of `--source=FOLDER`, which a benchmark may measure in place of what it generates.
const std::optional<std::filesystem::path>& given_source();

/// The whole of a benchmark program's `main`. It calls `set_up`, which makes what is not timed and
/// returns the ratios wanted; runs each benchmark five times, interleaved, unless the arguments say
/// otherwise; and prints the ratios. Returns 1 if one misses its target or anything throws.
int run_benchmarks(int argc, char** argv, const std::function<std::vector<Ratio>()>& set_up);

}  // namespace worldbake::test
