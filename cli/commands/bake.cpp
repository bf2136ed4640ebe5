#include <chrono>
#include <filesystem>
#include <memory>
#include <thread>

#include <fmt/core.h>

#include "baker/diagnostics/wording.hpp"
#include "baker/rebake/inputs.hpp"
#include "baker/system/files.hpp"
#include "cli/commands/commands.hpp"
#include "cli/printing/json_writer.hpp"
#include "cli/printing/streams.hpp"
#include "cli/program/cache_flags.hpp"
#include "cli/program/source_flags.hpp"
#include "formats/file/file_name.hpp"

namespace worldbake::cli {
namespace {

namespace fs = std::filesystem;

struct Arguments {
  SourceFlags source;
  CacheFlags cache;
  baker::BakeOptions bake;
  std::optional<std::string> depfile;
  bool watches = false;
  bool json = false;
};

void print_json(const baker::BakeResult& result, bool explains) {
  const baker::Totals& totals = result.totals;
  JsonWriter json;
  json.begin_object(JsonWriter::Layout::lines);
  json.key("world").text(result.world);
  json.key("objects").number(totals.objects);
  json.key("chunks").number(totals.chunks);
  json.key("resources").number(totals.resources);
  json.key("stored_bytes").number(totals.stored_bytes);
  json.key("peak_bytes").number(totals.peak_bytes);
  json.key("objects_bytes").number(totals.objects_bytes);
  json.key("sources_parsed").number(totals.sources_parsed);
  json.key("chunks_built").number(totals.chunks_built);
  json.key("resources_cooked").number(totals.resources_cooked);
  if (explains) {
    json.key("explanation").texts(result.explanation);
  }
  json.end_object().finish();
}

void print_summary(const baker::BakeResult& result, double seconds) {
  const baker::Totals& totals = result.totals;
  write_line(fmt::format(
      "Baked {}: {}, {}, {}, {} on disk, {} in memory ({:.2f} s)", result.world,
      baker::counted(totals.objects, "object"), baker::counted(totals.chunks, "chunk"),
      baker::counted(totals.resources, "resource"), baker::readable_size(totals.stored_bytes),
      baker::readable_size(totals.peak_bytes), seconds));
}

void print_share(const baker::BakeResult& result, const baker::Shard& shard, double seconds) {
  write_line(fmt::format("Did share {}/{} of {}: built {}, cooked {} ({:.2f} s)", shard.index + 1,
                         shard.count, result.world,
                         baker::counted(result.totals.chunks_built, "chunk"),
                         baker::counted(result.totals.resources_cooked, "resource"), seconds));
}

/// The manifest is dated from the start of the bake, even if it has not changed. So it is newer
/// than what the bake read, and older than an edit that the bake may have missed.
void write_depfile(const Arguments& arguments, const baker::Inputs& inputs,
                   fs::file_time_type start) {
  const fs::path manifest = fs::path(*arguments.bake.output) / detail::FileName().view();
  baker::replace_file(*arguments.depfile, inputs.depfile(manifest.string()));
  fs::last_write_time(manifest, start);
}

Exit bake_once(Arguments& arguments, const baker::SourceOptions& source,
               std::shared_ptr<baker::Inputs>& inputs) {
  const fs::file_time_type start = fs::file_time_type::clock::now();
  const baker::BakeResult result = baker::bake(source, arguments.bake);
  const std::chrono::duration<double> time = fs::file_time_type::clock::now() - start;
  inputs = result.inputs;
  if (const Exit exit = arguments.source.finish(result.report); exit != Exit::done) {
    return exit;
  }
  if (arguments.depfile) {
    write_depfile(arguments, *inputs, start);
  }
  if (arguments.json) {
    print_json(result, arguments.bake.explains);
    return Exit::done;
  }
  std::ranges::for_each(result.explanation, write_line);
  const std::optional<baker::Shard>& shard = arguments.bake.shard;
  shard ? print_share(result, *shard, time.count()) : print_summary(result, time.count());
  return Exit::done;
}

// Looking, unlike listening, works on every file system and however an editor saves.
void wait_for_an_edit(baker::Inputs& inputs) {
  using namespace std::chrono_literals;
  for (auto start = std::chrono::steady_clock::now(); !inputs.have_changed();
       start = std::chrono::steady_clock::now()) {
    std::this_thread::sleep_for(100ms + 4 * (std::chrono::steady_clock::now() - start));
  }
  std::this_thread::sleep_for(30ms);  // The save may have only begun.
}

Exit run(Arguments& arguments) {
  baker::SourceOptions source = arguments.source.source_options();
  arguments.cache.apply_to(source.cache);
  arguments.bake.shard = arguments.cache.shard();
  if (arguments.bake.shard && (arguments.watches || arguments.depfile)) {
    throw BadUsage("--shard writes no output, so it does not go with --watch or --depfile");
  }
  if (!arguments.bake.shard && arguments.bake.output.value_or("").empty()) {
    throw BadUsage("--output is missing or empty; see 'worldbake bake --help'");
  }
  if (arguments.depfile) {
    if (arguments.depfile->empty() || !baker::fits_a_depfile(*arguments.bake.output + '/')) {
      throw BadUsage("--depfile needs a path, and an output folder that Make and Ninja can spell");
    }
    baker::create_folders(fs::path(*arguments.depfile).parent_path());
  }
  std::shared_ptr<baker::Inputs> inputs;
  Exit exit = bake_once(arguments, source, inputs);
  while (arguments.watches) {
    if (exit != Exit::done && !arguments.json) {
      write_line("Kept the last good bake; watching for a fix");
    }
    wait_for_an_edit(*inputs);
    exit = bake_once(arguments, source, inputs);
  }
  return exit;
}

}  // namespace

Command bake_command() {
  auto arguments = std::make_shared<Arguments>();
  std::vector<Option> options{
      {"-o,--output", &arguments->bake.output, "The folder to bake into", "BAKED"},
      {"--compression",
       &arguments->bake.compression,
       "The zstd level (default: 3)",
       "N",
       {},
       {{-99, 22}}},
      {"--strip-names", &arguments->bake.strip_names, "Leave out the text of object ids"},
      {"--watch", &arguments->watches, "Bake again whenever a source changes, until interrupted"},
      {"--explain", &arguments->bake.explains, "Say why each thing was parsed, cooked or built"},
      {"--depfile", &arguments->depfile, "Write what the bake depends on, for Make or Ninja",
       "FILE"},
      {"--json", &arguments->json, "Print the totals as JSON"},
  };
  std::ranges::move(arguments->cache.options(), std::back_inserter(options));
  return {"bake",
          "Bake a world's sources into a folder that a game loads",
          {"bake world -o baked", "bake world -o baked --watch",
           "bake world -o shipped --strip-names --compression 19",
           "bake world --shard 2/4 --remote-cache http://localhost:8080"},
          arguments->source.options(std::move(options)),
          [arguments] { return run(*arguments); }};
}

}  // namespace worldbake::cli
