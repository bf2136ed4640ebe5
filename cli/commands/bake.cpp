#include <chrono>
#include <filesystem>
#include <memory>
#include <sstream>
#include <thread>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/system/files.hpp"
#include "baker/base/system/system.hpp"
#include "baker/destination/publisher.hpp"
#include "baker/rebake/inputs.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inspecting/overlay_checks.hpp"
#include "cli/printing/streams.hpp"
#include "cli/program/bake_json.hpp"
#include "cli/program/cache_flags.hpp"
#include "cli/program/result_file.hpp"
#include "cli/program/source_flags.hpp"
#include "formats/file/file_name.hpp"

namespace worldbake::cli {
namespace {

namespace fs = std::filesystem;

struct BakeArguments {
  SourceFlags source;
  CacheFlags cache;
  baker::BakeOptions bake;
  std::optional<std::string> depfile;
  bool watches = false;
  bool json = false;
};

void print_summary(const baker::BakeResult& result, const std::string& profile, double seconds) {
  const baker::Totals& totals = result.totals;
  write_line(fmt::format(
      "Baked {}: {}, {}, {}, {} on disk, {} in memory{} ({:.2f} s)",
      name_with_profile(result.world, profile), baker::counted(totals.objects, "object"),
      baker::counted(totals.chunks, "chunk"), baker::counted(totals.resources, "resource"),
      baker::readable_size(totals.stored_bytes), baker::readable_size(totals.peak_bytes),
      totals.gpu_bytes != 0 ? ", " + baker::readable_size(totals.gpu_bytes) + " on the GPU" : "",
      seconds));
}

void print_share(const baker::BakeResult& result, const baker::Shard& shard, double seconds) {
  write_line(fmt::format("Did share {}/{} of {}: built {}, cooked {} ({:.2f} s)", shard.index + 1,
                         shard.count, result.world,
                         baker::counted(result.totals.chunks_built, "chunk"),
                         baker::counted(result.totals.resources_cooked, "resource"), seconds));
}

/// A Makefile may start with the same target, but it has recipes, variables or comments.
bool is_depfile_of_a_bake(std::string_view start) {
  const std::string target = std::string(detail::FileName().view()) + ':';
  std::istringstream lines{std::string(start.substr(0, start.rfind('\n')))};
  std::string line;
  bool is_one = std::getline(lines, line) && line.ends_with(target + " \\");
  while (is_one && std::getline(lines, line)) {
    is_one = line.starts_with("  ") || line.ends_with(':');
  }
  return is_one;
}

std::string manifest_of(const BakeArguments& arguments) {
  return (fs::path(*arguments.bake.output) / detail::FileName().view()).generic_string();
}

/// `rule` must outlive the result.
ResultFile depfile_of(const BakeArguments& arguments, const baker::Inputs& inputs,
                      std::string_view rule) {
  return {*arguments.depfile,
          rule,
          {"the depfile of a bake", is_depfile_of_a_bake},
          inputs.files(),
          arguments.bake.replaces_another_world};
}

void check_depfile_is_no_baked_file(const BakeArguments& arguments) {
  const fs::path depfile = baker::system::real_path_of(*arguments.depfile);
  if (depfile.parent_path() == baker::system::real_path_of(*arguments.bake.output) &&
      baker::is_baked_name(depfile.filename().string())) {
    throw BadInput(*arguments.depfile, "this is a file of the bake; name another depfile");
  }
}

/// The manifest is dated even if it has not changed, from a time at which the sources were still as
/// the bake read them. So it is older than any edit that the bake missed. The end of the bake is
/// better than its start, since writing the output may have touched a folder that the rule lists.
void date_manifest(const BakeArguments& arguments, baker::Inputs& inputs,
                   fs::file_time_type start) {
  const fs::file_time_type end = fs::file_time_type::clock::now();
  fs::last_write_time(manifest_of(arguments), inputs.have_changed() ? start : end);
}

/// Keeps memory until the process ends, when the system takes it all back at once.
void abandon(baker::Leftovers leftovers) {
  static baker::Leftovers& last = *new baker::Leftovers;
  last = std::move(leftovers);
}

Exit bake_once(BakeArguments& arguments, const baker::SourceOptions& source,
               std::shared_ptr<baker::Inputs>& inputs) {
  baker::BakeOptions options = arguments.bake;
  std::string rule;
  if (arguments.depfile) {
    options.before_publishing = [&](const baker::Inputs& read) {
      rule = read.depfile(manifest_of(arguments));
      depfile_of(arguments, read, rule).check();
    };
  }
  const fs::file_time_type start = fs::file_time_type::clock::now();
  const baker::BakeResult result = baker::bake(source, options);
  const std::chrono::duration<double> time = fs::file_time_type::clock::now() - start;
  inputs = result.inputs;
  if (!arguments.watches) {
    abandon(result.leftovers);
  }
  if (const Exit exit = arguments.source.finish(result.report); exit != Exit::done) {
    return exit;
  }
  if (arguments.depfile) {
    depfile_of(arguments, *inputs, rule).write();
    date_manifest(arguments, *inputs, start);
  }
  if (arguments.json) {
    print_bake_json(result, source.profile, arguments.bake.explains);
    return Exit::done;
  }
  std::ranges::for_each(result.explanation, write_line);
  const std::optional<baker::Shard>& shard = arguments.bake.shard;
  shard ? print_share(result, *shard, time.count())
        : print_summary(result, source.profile, time.count());
  return Exit::done;
}

// This polls, because notifications are missed on network drives and when a folder is replaced.
void wait_for_an_edit(baker::Inputs& inputs, const fs::path& working_folder) {
  using namespace std::chrono_literals;
  for (auto start = std::chrono::steady_clock::now(); !inputs.have_changed();
       start = std::chrono::steady_clock::now()) {
    // The pause grows with the time that a poll took, so a large world uses a fifth of a core.
    std::this_thread::sleep_for(100ms + 4 * (std::chrono::steady_clock::now() - start));
    // The working folder may be the source folder, and may have been removed and made again.
    std::error_code ignored;
    fs::current_path(working_folder, ignored);
  }
  // The editor may have only begun to save, so give it time to finish.
  std::this_thread::sleep_for(30ms);
}

Exit run_bake(BakeArguments& arguments) {
  baker::SourceOptions source = arguments.source.source_options();
  arguments.cache.apply_to(source.cache);
  arguments.bake.shard = arguments.cache.shard();
  try_overlay_on(arguments.source.baked_base(), arguments.bake);
  if (arguments.bake.is_moddable && !source.base.empty()) {
    throw BadUsage("--moddable does not go with --base, since an overlay cannot be a base");
  }
  if (arguments.bake.shard && (arguments.watches || arguments.depfile)) {
    throw BadUsage("--shard writes no output, so it does not go with --watch or --depfile");
  }
  if (!arguments.bake.shard && arguments.bake.output.value_or("").empty()) {
    throw BadUsage("--output is missing or empty; see 'worldbake bake --help'");
  }
  if (arguments.depfile) {
    if (arguments.depfile->empty() || !baker::fits_a_depfile(manifest_of(arguments))) {
      throw BadUsage("--depfile needs a path, and an output folder that Make and Ninja can spell");
    }
    check_depfile_is_no_baked_file(arguments);
    baker::create_folders(fs::path(*arguments.depfile).parent_path());
  }
  const fs::path working_folder = baker::system::real_path_of(".");
  std::shared_ptr<baker::Inputs> inputs;
  Exit exit = bake_once(arguments, source, inputs);
  while (arguments.watches) {
    if (exit != Exit::done && !arguments.json) {
      write_line("Kept the last good bake; watching for a fix");
    }
    wait_for_an_edit(*inputs, working_folder);
    exit = bake_once(arguments, source, inputs);
  }
  return exit;
}

}  // namespace

Command bake_command() {
  auto arguments = std::make_shared<BakeArguments>();
  std::vector<Option> options{
      {"-o,--output", &arguments->bake.output, "The folder to bake into", "BAKED"},
      {"--compression",
       &arguments->bake.compression,
       "The zstd level (default: 3)",
       "N",
       {},
       {{-99, 22}}},
      {"--strip-names", &arguments->bake.strip_names, "Leave out the text of object ids"},
      {"--moddable", &arguments->bake.is_moddable,
       "Also write modding.wbx, against which overlays are baked"},
      {"--watch", &arguments->watches, "Bake again whenever a source changes, until interrupted"},
      {"--explain", &arguments->bake.explains, "Say why each thing was parsed, cooked or built"},
      {"--depfile", &arguments->depfile, "Write what the bake depends on, for Make or Ninja",
       "FILE"},
      {"--force", &arguments->bake.replaces_another_world,
       "Replace another world's bake, or a file that is not a depfile"},
      {"--json", &arguments->json, "Print the totals as JSON"},
  };
  std::ranges::move(arguments->cache.options(), std::back_inserter(options));
  return {"bake",
          "Bake a world's sources into a folder that a game loads",
          {"bake world -o baked", "bake world -o baked --watch",
           "bake world -o handheld --profile handheld", "bake mod -o mod.out --base baked",
           "bake world -o shipped --strip-names --compression 19",
           "bake world --shard 2/4 --remote-cache http://localhost:8080"},
          arguments->source.options(std::move(options)),
          [arguments] { return run_bake(*arguments); }};
}

}  // namespace worldbake::cli
