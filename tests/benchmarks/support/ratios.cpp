#include "tests/benchmarks/support/ratios.hpp"

#include <exception>
#include <map>
#include <span>
#include <stdexcept>
#include <utility>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

namespace worldbake::test {
namespace {

std::optional<std::filesystem::path> source_folder;

/// Prints only the medians, and keeps them.
class Medians : public benchmark::ConsoleReporter {
 public:
  Medians() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.aggregate_name == "median" || run.repetitions == 1) {
        keep(run);
        ConsoleReporter::ReportRuns({run});
      }
    }
  }

  /// None if a filter left out one of its benchmarks.
  std::optional<double> value_of(const Ratio& ratio) const {
    const auto above = figures_.find({ratio.numerator, ratio.counter});
    const auto below = figures_.find({ratio.denominator, ratio.counter});
    if (above == figures_.end() || (below == figures_.end() && !ratio.denominator.empty())) {
      return std::nullopt;
    }
    return above->second / (ratio.denominator.empty() ? 1 : below->second);
  }

 private:
  void keep(const Run& run) {
    const std::string& name = run.run_name.function_name;
    const bool wants_cpu_time = run.run_name.time_type.empty();
    const double time = wants_cpu_time ? run.GetAdjustedCPUTime() : run.GetAdjustedRealTime();
    figures_[{name, ""}] = time / benchmark::GetTimeUnitMultiplier(run.time_unit);
    for (const auto& [counter, figure] : run.counters) {
      figures_[{name, counter}] = figure.value;
    }
  }

  std::map<std::pair<std::string, std::string>, double> figures_;
};

/// Returns whether it meets its target.
bool print(const Ratio& ratio, double value) {
  const bool is_met =
      value >= ratio.at_least.value_or(value) && value <= ratio.at_most.value_or(value);
  std::string target;
  if (ratio.at_least) {
    target += fmt::format("  at least {}", *ratio.at_least);
  }
  if (ratio.at_most) {
    target += fmt::format("  at most {}", *ratio.at_most);
  }
  fmt::print("{:<66}{:>8.3f}{}{}\n", ratio.label, value, target, is_met ? "" : "  MISSED");
  return is_met;
}

}  // namespace

const std::optional<std::filesystem::path>& given_source() {
  return source_folder;
}

int run_benchmarks(int argc, char** argv, const std::function<std::vector<Ratio>()>& set_up) try {
  std::string repeated = "--benchmark_repetitions=5";
  std::string interleaved = "--benchmark_enable_random_interleaving=true";
  std::vector<char*> arguments{argv[0], repeated.data(), interleaved.data()};
  for (char* argument : std::span(argv + 1, argv + argc)) {
    constexpr std::string_view flag = "--source=";
    if (std::string_view(argument).starts_with(flag)) {
      source_folder = std::filesystem::absolute(argument + flag.size());
    } else {
      arguments.push_back(argument);
    }
  }
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) {
    return 2;
  }

  const std::vector<Ratio> ratios = set_up();
  Medians medians;
  benchmark::RunSpecifiedBenchmarks(&medians);
  fmt::print("\n");
  bool all_met = true;
  for (const Ratio& ratio : ratios) {
    if (const std::optional<double> value = medians.value_of(ratio)) {
      all_met = print(ratio, *value) && all_met;
    } else {
      fmt::print("{:<66} not run\n", ratio.label);
    }
  }
  return all_met ? 0 : 1;
} catch (const std::exception& failure) {
  fmt::print(stderr, "{}\n", failure.what());
  return 1;
}

}  // namespace worldbake::test
