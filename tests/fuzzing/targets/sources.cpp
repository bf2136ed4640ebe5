#include <algorithm>

#include <nlohmann/json.hpp>

#include "baker/bake.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/codegen/generate.hpp"
#include "cli/inspecting/verification.hpp"
#include "formats/hashing/hash.hpp"
#include "tests/fuzzing/targets/targets.hpp"
#include "tests/support/in_process.hpp"
#include "tests/support/parser_comparison.hpp"
#include "tests/support/scratch_folder.hpp"

namespace worldbake::test {
namespace {

namespace fs = std::filesystem;

/// Deep enough that a short way up from the sources finds nothing but empty folders.
constexpr std::string_view sources_folder = "a/b/c/d/sources/";

bool is_file_name(std::string_view name) {
  const auto is_plain = [](char each) {
    return baker::is_lower(each) || baker::is_digit(each) || each == '.' || each == '-' ||
           each == '_';
  };
  return !name.empty() && name.size() < 30 && name[0] != '.' && std::ranges::all_of(name, is_plain);
}

/// Gives the name of the first.
std::string write_files(std::string_view input, const ScratchFolder& folder) {
  constexpr std::string_view mark = "\n=== ";
  std::string root;
  input.remove_prefix(std::min(mark.size() - 1, input.size()));
  while (!input.empty()) {
    std::string_view file = input.substr(0, input.find(mark));
    input.remove_prefix(std::min(file.size() + mark.size(), input.size()));
    const std::string name(file.substr(0, file.find('\n')));
    file.remove_prefix(std::min(name.size() + 1, file.size()));
    if (is_file_name(name)) {
      folder.write(std::string(sources_folder) + name, file);
      root = root.empty() ? name : root;
      if (name.ends_with(".yaml")) {
        fuzz_scanner(file);
      }
    }
  }
  return root;
}

void generate(const baker::SourceOptions& source) {
  promise(!baker::generate_cpp(source, "game").report.failed, "a world that bakes has a header");
  const baker::GeneratedFile schema = baker::generate_json_schema(source);
  promise(nlohmann::json::accept(schema.text), "a world that bakes has a JSON Schema");
}

}  // namespace

bool fuzz_scanner(std::string_view input) {
  const Parses parses = parse_both_ways(std::string(input));
  promise(parses.agree(),
          "the scanner read\n" + parses.by_scanner + "but yaml-cpp\n" + parses.by_yaml_cpp);
  return parses.is_scanned;
}

bool fuzz_sources(std::string_view input) {
  static const ScratchFolder folder;
  fs::remove_all(folder.path() / sources_folder);
  const std::string root = write_files(input, folder);
  if (root.empty()) {
    return false;
  }
  baker::SourceOptions source;
  source.source = (folder.path() / sources_folder / root).string();
  if (baker::bake(source, {}).report.failed) {
    return false;
  }
  // Writing takes far longer than all that comes before it, so only some inputs go on.
  const std::uint64_t lot = detail::hash(input) % 8;
  if (lot == 0 || is_thorough()) {
    generate(source);
  }
  if (lot > 5 || is_thorough()) {
    const std::string baked = (folder.path() / "baked").string();
    fs::remove_all(baked);
    promise(!baker::bake(source, {.output = baked}).report.failed, "what passes a check bakes");
    const cli::Verification result = cli::verify_folder(baked);
    promise(result.faults.empty(), result.faults.empty() ? "" : result.faults.begin()->second);
  }
  return true;
}

}  // namespace worldbake::test
