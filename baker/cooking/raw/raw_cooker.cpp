// A raw resource is its file's bytes, or else what one of a studio's own programs makes of them.
//
// Such a program reads files behind the source folder's back. So afterwards the folder is asked
// about the program, its input, and each file that its depfile lists. That puts them on the record
// of the result, just as if a built-in cooker had read them.

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/base/system/files.hpp"
#include "baker/base/system/programs.hpp"
#include "baker/base/text/text_decoding.hpp"
#include "baker/cooking/common/cooker.hpp"
#include "baker/cooking/raw/depfile.hpp"

namespace worldbake::baker {
namespace {

/// Gives `: ` and the last lines of what a program printed, on one line, or nothing if it was
/// silent.
std::string as_quotation(std::string_view output) {
  std::string text;
  while (!output.empty()) {
    const std::string_view line = output.substr(0, output.find_first_of("\r\n"));
    if (!line.empty()) {
      text += fmt::format("{}{}", text.empty() ? ": " : " | ", valid_utf8(line));
    }
    output.remove_prefix(std::min(line.size() + 1, output.size()));
  }
  return text;
}

class ProgramRun {
 public:
  ProgramRun(const CookJob& job, const ProgramOptions& options)
      : job_(job), options_(options), root_(std::filesystem::absolute(job.folder.locate("."))) {}

  std::string cook() {
    const std::optional<std::string> program = job_.folder.find_program(options_.name);
    if (!program) {
      throw Uncookable(
          fmt::format("no program is given for the cooker {}; pass --cooker {}=PROGRAM",
                      quote(options_.name), options_.name));
    }
    const system::TemporaryFolder scratch;
    const std::filesystem::path output = scratch.path() / "output";
    const std::filesystem::path options = scratch.path() / "options.json";
    const std::filesystem::path depfile = scratch.path() / "output.d";
    system::write_file(options, options_.json.empty() ? "{}" : options_.json);
    const std::filesystem::path input = std::filesystem::absolute(job_.folder.locate(job_.file));

    const auto started = std::chrono::system_clock::now();
    const system::ProgramOutcome outcome = system::run_program(
        std::array<std::filesystem::path, 5>{*program, input, output, options, depfile}, root_,
        std::chrono::seconds(job_.folder.programs().most_seconds));
    // Even a failure is noted, so that `--watch` tries again when one of these files is mended.
    job_.folder.find_program(options_.name);
    note_read(input, started);
    for (const std::string& path :
         parse_depfile(read_up_to(depfile, limits::depfile_bytes).value_or(""))) {
      note_read(root_ / path, started);
    }
    std::optional<std::string> bytes =
        outcome.failure.empty() ? read_up_to(output, limits::file_bytes) : std::nullopt;
    if (!bytes) {
      refuse((outcome.failure.empty() ? "wrote no output" : outcome.failure) +
             as_quotation(outcome.output));
    }
    return std::move(*bytes);
  }

 private:
  [[noreturn]] void refuse(std::string_view what_it_did) const {
    throw Uncookable(fmt::format("the cooker {} {}", quote(options_.name), what_it_did));
  }

  std::optional<std::string> read_up_to(const std::filesystem::path& path,
                                        std::uint64_t most) const {
    const std::uint64_t size = system::stamp_of(path).value_or(system::FileStamp()).size;
    if (size > most) {
      refuse("wrote a file that is past the limit of " + readable_size(most));
    }
    job_.memory.add(3 * size);
    return read_file(path);
  }

  /// What a program reads can end up in the bake, so that too has to be within the project.
  void note_read(const std::filesystem::path& file,
                 std::chrono::system_clock::time_point started) const {
    const std::string path = job_.folder.world_path_of(file);
    const std::optional<std::string> refusal = job_.folder.refusal_of(path);
    if (refusal && !job_.folder.is_program(file)) {
      refuse("read a file that a bake may not read: " + valid_utf8(*refusal));
    }
    if (!refusal) {
      job_.folder.note_read_since(path, started);
    }
  }

  const CookJob& job_;
  const ProgramOptions& options_;
  std::filesystem::path root_;  ///< The program runs in the root file's folder.
};

void cook_raw(const CookJob& job) {
  if (const std::optional<std::string> file = job.read_file()) {
    std::string cooked;
    job.cook_each([&](const CookOptions& options, CookWarnings& /*warnings*/) -> std::string_view {
      check_is_fetched(*file);
      if (options.program.name.empty() && !options.program.json.empty()) {
        throw Uncookable("it has 'options', but no 'cooker' to give them to");
      }
      return options.program.name.empty() ? *file
                                          : cooked = ProgramRun(job, options.program).cook();
    });
  }
}

constexpr CookOption raw_options[] = {
    {.key = "cooker",
     .description = "The name of a program that cooks a raw resource, which --cooker has to give.",
     .form = CookOption::Form::name,
     .text_in = [](CookOptions& all) -> std::string& { return all.program.name; }},
    {.key = "options",
     .description = "Anything, which that program is given as JSON.",
     .form = CookOption::Form::json,
     .text_in = [](CookOptions& all) -> std::string& { return all.program.json; }},
};

}  // namespace

const Cooker raw_cooker{.noun = "a raw resource",
                        .options = raw_options,
                        .cook = cook_raw,
                        .can_be_read_in_pieces = true};

}  // namespace worldbake::baker
