// Stands in for the baker, in tests that are built for another platform. It asks run.py, over the
// standard streams, to run the host's own worldbake.
#include <iostream>
#include <sstream>

#include <nlohmann/json.hpp>

#include "baker/bake.hpp"
#include "tests/support/in_process.hpp"

namespace worldbake {

using nlohmann::json;

test::Outcome test::run_worldbake(const std::filesystem::path& folder,
                                  std::vector<std::string> arguments) {
  std::cout << "@host " << json{{"folder", folder.string()}, {"arguments", std::move(arguments)}}
            << std::endl;
  std::string line;
  std::getline(std::cin, line);
  const json answer = json::parse(line);
  return {answer["exit_code"], answer["output"], answer["errors"]};
}

test::Outcome test::capture_command(std::vector<std::string> arguments) {
  return run_worldbake(std::filesystem::temp_directory_path(), std::move(arguments));
}

namespace baker {
namespace {

Message message_from(const json& written) {
  Message message;
  message.severity = written["severity"] == "error" ? Severity::error : Severity::warning;
  message.file = written["file"];
  message.line = written["line"];
  message.column = written["column"];
  message.text = written["message"];
  for (const json& note : written["notes"]) {
    message.notes.push_back(message_from(note));
  }
  return message;
}

}  // namespace

BakeResult bake(const SourceOptions& source, const BakeOptions& options) {
  const std::string output = std::filesystem::path(*options.output).filename().string();
  std::vector<std::string> arguments{
      "bake", ".", "-o", output, "--no-cache", "--json", "--diagnostics=json"};
  if (options.strip_names) {
    arguments.emplace_back("--strip-names");
  }
  const test::Outcome outcome = test::run_worldbake(source.source, arguments);
  BakeResult result;
  result.report.failed = outcome.exit_code != 0;
  std::istringstream messages(outcome.errors);
  for (std::string line; std::getline(messages, line);) {
    result.report.messages.push_back(message_from(json::parse(line)));
  }
  if (!result.report.failed) {
    const json totals = json::parse(outcome.output);
    result.totals.peak_bytes = totals["peak_bytes"];
    result.totals.objects_bytes = totals["objects_bytes"];
  }
  return result;
}

}  // namespace baker
}  // namespace worldbake
