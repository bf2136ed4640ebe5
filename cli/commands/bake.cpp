#include <chrono>
#include <memory>

#include <fmt/core.h>

#include "baker/diagnostics/wording.hpp"
#include "cli/commands/commands.hpp"
#include "cli/printing/json_writer.hpp"
#include "cli/printing/streams.hpp"
#include "cli/program/source_flags.hpp"

namespace worldbake::cli {
namespace {

struct Arguments {
  SourceFlags source;
  std::string output;
  baker::BakeOptions bake;
  bool no_cache = false;
  bool json = false;
};

void print_json(const baker::BakeResult& result) {
  const baker::Totals& totals = result.totals;
  JsonWriter json;
  json.begin_object(JsonWriter::Layout::lines);
  json.key("world").text(result.world);
  json.key("objects").number(totals.objects);
  json.key("chunks").number(totals.chunks);
  json.key("resources").number(totals.resources);
  json.key("stored_bytes").number(totals.stored_bytes);
  json.key("peak_bytes").number(totals.peak_bytes);
  json.key("sources_parsed").number(totals.sources_parsed);
  json.key("chunks_built").number(totals.chunks_built);
  json.key("resources_cooked").number(totals.resources_cooked);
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

Exit run(Arguments& arguments) {
  const auto start = std::chrono::steady_clock::now();
  arguments.bake.output = arguments.output;
  const baker::BakeResult result = baker::bake(arguments.source.source_options(), arguments.bake);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  const Exit exit = arguments.source.finish(result.report);
  if (exit == Exit::done) {
    arguments.json ? print_json(result) : print_summary(result, time.count());
  }
  return exit;
}

}  // namespace

Command bake_command() {
  auto arguments = std::make_shared<Arguments>();
  return {"bake",
          "Bake a world's sources into a folder that a game loads",
          {"bake world -o baked", "bake world -o shipped --strip-names --compression 19",
           "bake world -o baked --werror --diagnostics github"},
          arguments->source.options({
              {"-o,--output", &arguments->output, "The folder to bake into", "BAKED"},
              {"--compression",
               &arguments->bake.compression,
               "The zstd level (default: 3)",
               "N",
               {},
               {{-99, 22}}},
              {"--strip-names", &arguments->bake.strip_names, "Leave out the text of object ids"},
              {"--no-cache", &arguments->no_cache, "Neither read nor write a cache"},
              {"--json", &arguments->json, "Print the totals as JSON"},
          }),
          [arguments] { return run(*arguments); }};
}

}  // namespace worldbake::cli
