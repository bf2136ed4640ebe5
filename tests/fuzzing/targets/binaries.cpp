#include "formats/hashing/hash.hpp"
#include "formats/saves/save_file.hpp"
#include "tests/fuzzing/targets/forgery.hpp"
#include "tests/fuzzing/targets/playing.hpp"
#include "tests/fuzzing/targets/targets.hpp"
#include "tests/support/in_process.hpp"
#include "tests/support/test_world.hpp"
#include "worldbake/saves.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): AddressSanitizer's name.
extern "C" const char* __asan_default_options() {
  return "allocator_may_return_null=1:max_allocation_size_mb=1100";
}

namespace worldbake::test {
namespace {

const ScratchFolder& folder() {
  static const ScratchFolder folder;
  return folder;
}

/// A file may claim more memory than there is. Nothing else is the system's fault.
void expect_no_system_failure(const std::vector<std::string>& command) {
  const Outcome outcome = capture_command(command);
  promise(outcome.exit_code <= 1 || outcome.errors.find(" memory") != std::string::npos,
          command.front() + ": " + outcome.errors);
}

// A command takes far longer than a game does, so most inputs get none.
void try_commands(std::string_view input, const FileContents& bake, const std::string& name) {
  const auto commands =
      reading_commands((folder().path() / "baked").string(), name, WORLDBAKE_FROZEN "/baked");
  const std::uint64_t lot = detail::hash(input) % (4 * commands.size());
  for (std::size_t index = 0; index < commands.size(); ++index) {
    if (index == lot || is_thorough()) {
      for (const auto& [each, bytes] : bake) {
        folder().write("baked/" + each, bytes);
      }
      expect_no_system_failure(commands[index]);
    }
  }
}

FileContents bake_every_kind_of_loading() {
  const TestWorld sources(R"(world: keep
settings: {page_size: 4KiB, sources: 2, upload_size: 9KiB, on_demand_size: 12KiB}
types:
  T: {was: U, fields: {art: list<resource<raw>>, shape: optional<resource<mesh>>, drops: optional<prefab>}}
  Orc: {extends: T, fields: {hp: {type: u8, default: 9, saved: true}}}
resource_rules: [{files: "*.tex", kind: raw, memory: gpu}, {files: "**", kind: mesh, memory: gpu, lods: 0.5}]
resources:
  motto: {kind: raw, file: motto.txt, resident: true}
  guide: {kind: raw, file: long.txt, load: on_demand}
  map: {kind: raw, file: wall.tex, load: on_demand}
  film: {kind: raw, file: long.txt, load: in_pieces}
prefabs:
  grunt: {type: T, spawnable: on_demand, fields: {art: [long.txt], drops: coin}}
  tree: {type: T, fields: {shape: m.obj}}
  coin: {type: T, children: [{id: face, type: Orc}, {type: T}]}
level: yard
layers:
  main: {cell_size: 20, load_distance: 5, priority: 1}
  night: {enabled: false, was: dusk}
  far: {stands_in_for: main, cell_size: 40, load_distance: 200}
terrain: {ground: {heights: h.r16, size: 18, height: 2}}
scatter: {wood: {prefab: tree, on: ground, density: 0.1}}
instances: {row: {prefab: tree, file: row.csv}}
chunks: {credits: {load: on_demand, objects: [{type: T, fields: {art: [guide, wall.tex], drops: coin}}]}}
objects:
  - {type: T, position: [10, 0, 10], fields: {art: [wall.tex, copy.tex, motto.txt, map, film], shape: m.obj}}
  - {type: T, position: [110, 0, 5], fields: {art: [long.txt], drops: grunt}}
  - {id: a, type: Orc, position: [9, 0, 9], fields: {art: [long.txt, wall.tex]},
     children: [{id: b, type: Orc}, {type: T, children: [{type: T}, {type: Orc}]}]}
  - {id: c, was: old, type: Orc, layer: night, children: [{id: d, type: T, dormant: true}]}
  - {id: e, type: Orc, position: [111, 0, 5], children: [{id: f, type: T}, {id: g, type: T}]}
---
level: lift
airlock: true
objects: [{type: T, fields: {art: [wall.tex]}}]
)");
  std::string numbers;
  for (int number = 0; numbers.size() < 9000; ++number) {
    numbers += std::to_string(number);
  }
  for (const char* name : {"long.txt", "wall.tex", "copy.tex"}) {
    sources.folder().write(name, numbers);
  }
  sources.folder().write("h.r16", numbers.substr(0, 50));
  sources.folder().write("row.csv", "x,z\n9,9\n9,10\n");
  sources.folder().write("motto.txt", "Onward");
  sources.folder().write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl slate\nf 1 2 3\n");
  sources.bake();
  return contents_of(sources.baked());
}

const FileContents& present_bake() {
  static const FileContents bake = bake_every_kind_of_loading();
  return bake;
}

}  // namespace

bool fuzz_baked_file(std::string_view input) {
  FileContents bake = frozen_bake();
  const std::string name = forge(input, bake);
  if (name.empty()) {
    return false;
  }
  const Played played = play(bake, frozen_save());
  try_commands(input, bake, name);
  return played.has_loaded && played.has_restored;
}

bool fuzz_tables(std::string_view input) {
  static const FileContents whole = with_whole_heads(present_bake());
  FileContents bake = whole;
  edit_tables(input, bake);
  const Played played = play(bake, "");
  try_commands(input, bake, "manifest.wbm");
  return played.has_loaded;
}

bool fuzz_fragments(std::string_view input) {
  FileContents bake = present_bake();
  edit_fragments(input, bake);
  const Played played = play(bake, "");
  try_commands(input, bake, "manifest.wbm");
  return played.has_loaded;
}

bool fuzz_links(std::string_view input) {
  return play(present_bake(), "", input).has_loaded;
}

bool fuzz_save(std::string_view input) {
  std::string save(input);
  if (save.size() >= sizeof(detail::SaveHeader)) {
    detail::SaveFile::seal(std::as_writable_bytes(std::span(save)));
  }
  if (detail::hash(input) % 8 == 0 || is_thorough()) {
    folder().write("slot.sav", save);
    expect_no_system_failure(
        {"inspect", (folder().path() / "slot.sav").string(), "--world", WORLDBAKE_FROZEN "/baked"});
  }
  return game_bytes_of(detail::bytes_of(save)) && play(present_bake(), save).has_restored &&
         play(frozen_bake(), save).has_restored;
}

}  // namespace worldbake::test
