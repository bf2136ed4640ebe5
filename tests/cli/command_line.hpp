#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

namespace worldbake::test {

/// A test that runs the real program in a folder of its own.
class CommandLine : public testing::Test {
 protected:
  using Words = std::vector<std::string>;

  Outcome run(const Words& arguments) const { return run_worldbake(folder.path(), arguments); }

  /// What a command that must succeed prints.
  std::string output_of(const Words& arguments) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.errors;
    return outcome.output;
  }

  nlohmann::json json_of(const Words& arguments) const {
    return nlohmann::json::parse(output_of(arguments));
  }

  /// What a command that must end with this exit code says.
  std::string errors_of(int exit_code, const Words& arguments) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome.errors;
    return outcome.errors;
  }

  /// Writes `world.yaml`, and bakes it into `baked`.
  void bake(std::string_view world, Words options = {}) const {
    folder.write("world.yaml", world);
    options.insert(options.begin(), {"bake", ".", "-o", "baked"});
    output_of(options);
  }

  /// The value of one key in each object of a list.
  static nlohmann::json column(const nlohmann::json& rows, const char* key) {
    nlohmann::json values = nlohmann::json::array();
    for (const nlohmann::json& row : rows) {
      values.push_back(row.at(key));
    }
    return values;
  }

  ScratchFolder folder;
};

}  // namespace worldbake::test
