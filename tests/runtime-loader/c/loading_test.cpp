// Files, streaming, the observer and tickets, through the C interface.

#include <cstring>

#include <gmock/gmock.h>

#include "tests/runtime-loader/c/c_game.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/program.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

using testing::ElementsAre;
using Log = std::vector<std::string>;

constexpr std::string_view port_yaml = R"(world: port
types: {Ship: {fields: {crew: {type: i32, default: 4}, sail: optional<resource<raw>>}}}
resources:
  sail: {kind: raw, file: sail.txt, memory: gpu}
  chart: {kind: raw, file: chart.txt, load: on_demand}
  song: {kind: raw, file: chart.txt, load: in_pieces}
layers: {main: {cell_size: 100, load_distance: 0}, night: {enabled: false}}
chunks: {credits: {load: on_demand, objects: [{id: cat, type: Ship}]}}
objects:
  - {id: near, type: Ship, position: [50, 0, 50], fields: {sail: sail}}
  - {id: far, type: Ship, position: [550, 0, 50]}
  - {id: ghost, type: Ship, layer: night}
)";

class CLoading : public testing::Test {
 protected:
  CLoading() {
    sources.folder().write("sail.txt", "canvas");
    sources.folder().write("chart.txt", "north by west");
  }

  std::string path_of(const char* name) const { return (sources.folder().path() / name).string(); }

  void run(const std::vector<std::string>& command) const {
    const Outcome outcome = run_worldbake(sources.folder().path(), command);
    ASSERT_EQ(outcome.exit_code, 0) << outcome.errors;
  }

  TestWorld sources{port_yaml};
};

void log_chunk(void* log, const wb_chunk_event* event) {
  static_cast<Log*>(log)->push_back((event->kind == WB_EVENT_LOADED ? "+" : "-") +
                                    text_of(wb_chunk_name(event->chunk)));
}

TEST_F(CLoading, StreamsOnTheGamesJobsWithNoHeap) {
  using Waiting = std::vector<std::pair<void (*)(void*), void*>>;
  Waiting jobs;
  jobs.reserve(100);
  wb_open_options options{};
  options.submit_context = &jobs;
  options.submit = [](void* list, void (*job)(void*), void* argument) {
    static_cast<Waiting*>(list)->emplace_back(job, argument);
  };
  const auto run_jobs = [&] {
    while (!jobs.empty()) {
      const auto [job, argument] = jobs.back();
      jobs.pop_back();
      job(argument);
    }
  };
  const CGame game(sources, &options);
  run_jobs();
  const AllocationCounter allocations;
  wb_world_set_source(game.world, 0, {550, 0, 50});
  wb_world_update(game.world, nullptr);
  const bool was_waiting = !wb_world_progress(game.world).is_done && !jobs.empty();
  run_jobs();
  wb_world_update(game.world, nullptr);
  const wb_code code = wb_object_code(wb_world_find(game.world, "far"));
  run_jobs();
  EXPECT_EQ(allocations.count(), 0U);
  EXPECT_TRUE(was_waiting);
  EXPECT_EQ(code, WB_OK);
}

TEST_F(CLoading, TellsAListenerOfChunks) {
  const CGame game(sources);
  Log log;
  const wb_listener listener{log_chunk, &log};
  game.go_to({50, 0, 50}, &listener);
  require(wb_world_set_layer(game.world, "night", true));
  game.go_to({550, 0, 50}, &listener);
  EXPECT_THAT(log, testing::UnorderedElementsAre("+main_0_0", "-main_0_0", "+main_5_0", "+night"));

  wb_level level;
  wb_chunk chunk;
  bool is_on = false;
  require(wb_world_level(game.world, "main", &level));
  require(wb_level_is_layer_on(level, "night", &is_on));
  require(wb_level_chunk(level, "main_0_0", &chunk));
  EXPECT_TRUE(is_on);
  EXPECT_EQ(wb_chunk_status(chunk).code, WB_NOT_LOADED);
  EXPECT_EQ(wb_level_chunk_at(level, wb_level_chunk_count(level), &chunk).code, WB_OUT_OF_RANGE);
  EXPECT_EQ(text_of(wb_world_level_name(game.world, 9)), "");
  const wb_status status = wb_world_load_level(game.world, "moon", nullptr);
  EXPECT_EQ(status.code, WB_UNKNOWN_LEVEL);
  EXPECT_STREQ(status.subject, "moon");
}

TEST_F(CLoading, HandsUploadsAndObjectsToAnObserver) {
  Log log;
  wb_observer observer{};
  observer.context = &log;
  observer.begin_upload = [](void* /*log*/, const wb_resource* /*resource*/, wb_upload* upload) {
    upload->handle = 7;
  };
  observer.upload_piece = [](void* own, const wb_resource* /*resource*/, const wb_piece* piece) {
    static_cast<Log*>(own)->push_back(text_of(piece->bytes));
  };
  observer.release = [](void* own, const wb_resource* resource) {
    static_cast<Log*>(own)->push_back("release " + std::to_string(resource->handle));
  };
  observer.on_objects = [](void* own, const wb_object_event* event) {
    const bool is_near =
        event->count == 1 && wb_entity_id(event->objects[0]) == wb_id_of("main:near");
    static_cast<Log*>(own)->push_back(std::string(is_near ? "near" : "other") +
                                      (event->kind == WB_OBJECTS_ADDED ? " added" : " gone"));
  };
  wb_open_options options{};
  options.observer = &observer;
  const CGame game(sources, &options);
  game.go_to({50, 0, 50});
  EXPECT_TRUE(game.resource("sail", WB_RESOURCE_RAW).is_on_gpu);
  game.go_to({300, 0, 50});
  EXPECT_THAT(log, ElementsAre("canvas", "near added", "near gone", "release 7"));
}

TEST_F(CLoading, KeepsWhatATicketAsksForUntilItIsReleased) {
  wb_ticket chart{};
  wb_ticket credits{};
  wb_ticket_release(&chart);
  {
    const CGame game(sources);
    require(wb_world_request_resource(game.world, wb_id_of("chart"), WB_RESOURCE_RAW, &chart));
    require(wb_world_request_chunk(game.world, "credits", &credits));
    EXPECT_EQ(wb_ticket_status(&chart).code, WB_LOADING);
    require(wb_world_settle(game.world, nullptr));
    EXPECT_EQ(text_of(game.resource("chart", WB_RESOURCE_RAW).bytes), "north by west");
    wb_ticket_release(&credits);
    require(wb_world_settle(game.world, nullptr));
    EXPECT_EQ(wb_object_code(wb_world_find(game.world, "cat")), WB_NOT_LOADED);
    EXPECT_EQ(wb_world_request_prefab(game.world, wb_prefab_id("none"), &credits).code,
              WB_NOT_ON_DEMAND);
    wb_resource none;
    EXPECT_EQ(wb_world_resource(game.world, wb_id_of("chart"), 256, &none).code, WB_NOT_LOADED);

    wb_reader reader;
    std::string word(4, ' ');
    require(wb_world_read_in_pieces(game.world, wb_id_of("song"), WB_RESOURCE_RAW, &reader));
    require(wb_reader_read(&reader, reader.size - 4, word.data(), 4));
    EXPECT_EQ(word, "west");
  }
  EXPECT_EQ(wb_ticket_status(&chart).code, WB_NOT_LOADED);
  wb_ticket_release(&chart);
  wb_ticket_release(&credits);
}

TEST_F(CLoading, ReadsAPackWithAPatchAndAnOverlay) {
  run({"bake", ".", "-o", "first", "--moddable"});
  run({"pack", "first", "-o", "game.wbp"});
  sources.folder().write("mod.yaml", "world: mod\nchanges: [{id: far, fields: {crew: 9}}]");
  run({"bake", "mod.yaml", "-o", "mod", "--base", "first"});
  sources.folder().write("world.yaml", replaced(port_yaml, "default: 4", "default: 5"));
  run({"bake", ".", "-o", "second"});
  run({"pack", "second", "--since", "game.wbp", "-o", "patch.wbp"});

  wb_files pack;
  wb_files mod;
  wb_files merged;
  EXPECT_EQ(wb_files_open_pack(&pack, path_of("patch.wbp").c_str()).code, WB_WRONG_BASE);
  require(wb_files_open_pack(&pack, path_of("game.wbp").c_str()));
  const std::string patch = sources.folder().read("patch.wbp");
  require(wb_files_add_patch_bytes(&pack, patch.data(), patch.size()));
  wb_files_open_folder(&mod, path_of("mod").c_str());
  EXPECT_EQ(wb_files_add_patch(&mod, "patch.wbp").code, WB_WRONG_TYPE);

  std::vector<std::byte> memory(1 << 20);
  const std::array overlays{&mod, &mod};
  wb_merge merge;
  EXPECT_EQ(wb_files_open_overlays(&merged, &pack, overlays.data(), 2, memory.data(), memory.size(),
                                   &merge)
                .code,
            WB_OVERLAY_MISFIT);
  EXPECT_EQ(merge.refused, 1U);
  EXPECT_THAT(merge.reason, testing::HasSubstr("in the list already"));
  require(wb_files_open_overlays(&merged, &pack, overlays.data(), 1, memory.data(), memory.size(),
                                 &merge));
  require(wb_files_open_overlays(&merged, &pack, overlays.data(), 1, memory.data() + 1,
                                 merge.peak_bytes, nullptr));
  {
    const CGame game(&merged);
    const auto crew_of = [&](const char* name) {
      return int_in(
          wb_property_value(wb_entity_field(wb_scene_borrow(game.scene, wb_id_of(name)), "crew")));
    };
    EXPECT_EQ(crew_of("main:far"), 9);
    EXPECT_EQ(crew_of("main:near"), 5);
  }
  for (wb_files* each : {&merged, &mod, &pack}) {
    wb_files_close(each);
  }
  std::size_t size = 1;
  EXPECT_EQ(wb_required_bytes(&pack, nullptr, &size).code, WB_FILE_MISSING);
  EXPECT_EQ(size, 0U);
}

TEST_F(CLoading, ReadsThroughAFunctionOfTheGames) {
  sources.bake();
  FileContents contents = contents_of(sources.baked());
  const auto read = [](void* all, const char* name, std::uint64_t offset, void* target,
                       std::size_t size) -> wb_code {
    const std::string& file = (*static_cast<FileContents*>(all))[name];
    if (offset + size > file.size()) {
      return file.empty() ? 12345 : WB_FILE_TOO_SHORT;
    }
    std::memcpy(target, file.data() + offset, size);
    return WB_OK;
  };
  wb_files files;
  wb_files_open_custom(&files, read, &contents);
  EXPECT_EQ(text_of(wb_world_name(CGame(&files).world)), "port");

  wb_world world;
  std::array<std::byte, 100> small{};
  EXPECT_EQ(wb_world_open(&world, &files, small.data(), small.size(), nullptr).code,
            WB_OUT_OF_MEMORY);
  wb_world_close(&world);
  contents.clear();
  EXPECT_EQ(wb_required_bytes(&files, nullptr, nullptr).code, WB_READ_FAILED);
}

}  // namespace
}  // namespace worldbake::test
