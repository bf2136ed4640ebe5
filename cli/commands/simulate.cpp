#include <cmath>
#include <memory>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/text/scalars.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inspecting/world_budget.hpp"
#include "cli/printing/json_writer.hpp"
#include "cli/printing/messages.hpp"
#include "cli/simulation/lateness.hpp"

namespace worldbake::cli {
namespace {

struct SimulateArguments {
  BakedSource baked;
  std::string level;
  std::string path;
  double speed = 10;
  std::string read_rate = "50MB";
  bool all_layers = false;
  bool all = false;
  bool json = false;
};

std::uint64_t parse_read_rate(std::string_view text) {
  const std::optional<std::uint64_t> rate =
      baker::parse_size(text.ends_with("/s") ? text.substr(0, text.size() - 2) : text);
  if (!rate || *rate == 0) {
    throw BadUsage("--read-rate: " + baker::quote(text) + " is not a size above 0, such as 50MB");
  }
  return *rate;
}

Table late_table(std::span<const LateChunk> late, double speed) {
  const bool has_stand_ins =
      std::ranges::any_of(late, [](const LateChunk& chunk) { return !chunk.stand_in.empty(); });
  Table table{{"late_details", "Late chunks"},
              {{"chunk", "chunk"},
               {"time", "entered at (s)"},
               {"seconds_late", "late by (s)"},
               {"arrived", "arrived"},
               {"extra_distance", "start further out by"},
               {"remedy", "to do that"},
               {"stand_in", has_stand_ins ? "shown meanwhile" : ""}}};
  for (const LateChunk& chunk : late) {
    // A chunk is requested only on a frame, and published only on a frame, so the distance allows
    // for that.
    const double distance = (chunk.seconds_late + 1 / frame_rate) * speed;
    table.rows.push_back({chunk.name, chunk.entered, chunk.seconds_late, chunk.arrived,
                          std::ceil(distance * 100) / 100, chunk.remedy,
                          chunk.stand_in.empty() ? Cell() : Cell(chunk.stand_in)});
  }
  return table;
}

Table events_table(const Walk& walk, bool shows_all) {
  Table table{{"events", shows_all ? "Events" : ""},
              {{"time", "time (s)"}, {"event", "event"}, {"chunk", "chunk"}}};
  for (const WalkEvent& event : walk.events) {
    table.rows.push_back({event.time, std::string(event.is_load ? "load" : "unload"), event.chunk});
  }
  return table;
}

Summary walk_totals(const Walk& walk, const Route& route, std::uint64_t level_bytes,
                    std::uint64_t read_rate, std::size_t late_count) {
  const auto loads = std::ranges::count(walk.events, true, &WalkEvent::is_load);
  Summary summary;
  summary.add({"seconds", "Seconds walked"}, route.duration());
  summary.add({"loads", "Chunks loaded"}, static_cast<std::uint64_t>(loads));
  summary.add({"late_count", "Late"}, std::uint64_t{late_count});
  summary.add({"failed_loads", "Failed"}, std::uint64_t{walk.failures.size()});
  summary.add({"bytes_read", "Read on the way"}, Size{walk.bytes_read});
  summary.add({"reading_seconds", "Seconds of reading"},
              static_cast<double>(walk.bytes_read) / static_cast<double>(read_rate));
  summary.add({"peak_bytes", "Most memory used"},
              Size{level_bytes - walk.pools.capacity + walk.pools.peak});
  summary.add({"bound_bytes", "Most memory possible"}, Size{level_bytes});
  return summary;
}

void print_walk_json(const Summary& summary, const Walk& walk, std::span<const LateChunk> late) {
  std::vector<std::string> late_names;
  for (const LateChunk& chunk : late) {
    late_names.push_back(chunk.name);
  }
  JsonWriter json;
  summary.write_json(json.begin_object(JsonWriter::Layout::lines));
  json.key("late").texts(late_names).key("loaded").texts(walk.loaded);
  json.end_object().finish();
}

void print_failures(BakedFolder& folder, const Walk& walk) {
  for (const auto& [chunk, status] : walk.failures) {
    const bool is_own = status.code() != Code::dependency_failed;
    print_error(is_own ? folder.reader().path_of(status.subject()) : folder.path(),
                fmt::format("the chunk {} failed: {} ({})", baker::quote(chunk),
                            describe(status.code()), status.name()));
  }
}

Exit run_simulate(const SimulateArguments& arguments) {
  const Route route(arguments.path, arguments.speed);
  WalkOptions options{parse_read_rate(arguments.read_rate), arguments.all_layers, {}};
  BakedFolder folder(arguments.baked);
  folder.require_whole_world();
  const BakedLevel& level = folder.level(arguments.level);
  const std::vector<Destination> destinations = destinations_of(
      level, detail::ground_axes(folder.manifest().world.up_axis), route, arguments.all_layers);
  for (const Destination& destination : destinations) {
    if (!destination.is_sure_to_be_wanted) {
      options.watched.emplace_back(level.name_of(*destination.chunk));
    }
  }
  const Walk walked = walk(folder, level, route, options);
  const std::vector<LateChunk> late = find_late_chunks(level, destinations, walked);

  Summary summary = walk_totals(walked, route, peak_bytes_of(folder, *level.record),
                                options.read_rate, late.size());
  summary.add(late_table(late, route.speed()));
  summary.add(events_table(walked, arguments.all));
  arguments.json ? print_walk_json(summary, walked, late) : summary.print_text(arguments.all);
  const double most_bytes = static_cast<double>(options.read_rate) * route.duration();
  if (!arguments.json && !late.empty() &&
      static_cast<double>(walked.bytes_read) >= 0.9 * most_bytes) {
    write_line("");
    write_line(
        "The disk was never idle for long, so a longer walk would be late from any distance.");
  }
  print_failures(folder, walked);
  return walked.failures.empty() ? Exit::done : Exit::bad_input;
}

}  // namespace

Command simulate_command() {
  auto arguments = std::make_shared<SimulateArguments>();
  return {"simulate",
          "Walk a path with the real loader, and see which chunks would be late",
          {"simulate baked --level island --path \"0,0,0 500,0,80\"",
           "simulate baked --level island --path \"0,0,0 900,0,0\" --speed 60 --read-rate 5MB"},
          with_baked_source(
              arguments->baked,
              {
                  {"--level", &arguments->level, "The level to walk in", "NAME"},
                  {"--path", &arguments->path, "Points as x,y,z with spaces between", "POINTS"},
                  {"--speed", &arguments->speed, "Units a second (default: 10)", "N"},
                  {"--read-rate", &arguments->read_rate, "A size a second (default: 50MB)", "SIZE"},
                  {"--all-layers", &arguments->all_layers, "Switch every layer on"},
                  {"--all", &arguments->all, "Show every late chunk and every event"},
                  {"--json", &arguments->json, "Print JSON"},
              }),
          [arguments] { return run_simulate(*arguments); }};
}

}  // namespace worldbake::cli
