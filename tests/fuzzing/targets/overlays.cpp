#include <zstd.h>

#include "formats/file/container.hpp"
#include "formats/hashing/hash.hpp"
#include "tests/fuzzing/targets/forgery.hpp"
#include "tests/fuzzing/targets/playing.hpp"
#include "tests/fuzzing/targets/targets.hpp"
#include "tests/support/in_process.hpp"

namespace worldbake::test {
namespace {

/// It has one of each thing that an overlay can do to the present world.
constexpr std::string_view every_kind_of_change = R"(world: feast
structs: {Glow: {fields: {size: {type: f32, default: 1, saved: true}, notes: map<list<string>>}}}
types: {Imp: {extends: Orc, fields: {boss: {type: optional<ref<Orc>>, hard: true}}}}
resources: {motto: {kind: raw, file: new.txt, resident: true}}
prefabs: {imp: {type: Imp, spawnable: true, fields: {art: [new.txt]}}}
level: yard
layers: {dawn: {enabled: true}}
regions: {porch: {sphere: {center: [0, 0, 0], radius: 9}, load: [porch]}}
chunks: {credits: {objects: [{type: T}]}, porch: {objects: [{prefab: tree}]}}
objects:
  - {id: h, prefab: imp, position: [8, 0, 8], fields: {boss: e, drops: coin}, children: [{type: T}]}
  - {type: T, position: [300, 0, 0], radius: 60, fields: {art: [wall.tex, guide], shape: m.obj}}
  - {id: i, type: Orc, layer: dawn}
changes:
  - {id: a, fields: {hp: 3, art: [new.txt], drops: imp}, components: {Glow: {notes: {k: [x, y]}}}, tags: [t]}
  - {id: e/f, remove: true}
  - {id: c, remove: true}
---
level: attic
objects: [{id: j, type: Orc}]
)";

class Modder {
 public:
  Modder() {
    folder_.write("feast/world.yaml", every_kind_of_change);
    folder_.write("feast/new.txt", "Backward");
    folder_.write("plague.yaml",
                  "{world: plague, level: yard, changes: [{id: a, fields: {hp: 1}}]}");
    for (const char* source : {"feast", "plague.yaml"}) {
      const Outcome outcome = capture_command(
          {"bake", path_of(source), "-o", path_of(source) + ".out", "--base", base, "--no-cache"});
      promise(outcome.exit_code == 0, outcome.errors);
    }
    feast = with_whole_heads(contents_of(path_of("feast.out")));
    plague = contents_of(path_of("plague.yaml.out"));
    modding_file = read_file(base + "/modding.wbx");
  }

  std::string path_of(std::string_view name) const { return (folder_.path() / name).string(); }
  void write(const std::string& name, std::string_view bytes) const { folder_.write(name, bytes); }

  std::string base = present_world().baked().string();
  FileContents feast;
  FileContents plague;
  std::string modding_file;

 private:
  ScratchFolder folder_;
};

const Modder& modder() {
  static const Modder modder;
  return modder;
}

void try_overlay_commands(const FileContents& overlay) {
  for (const auto& [name, bytes] : overlay) {
    modder().write("forged/" + name, bytes);
  }
  const std::string path = modder().path_of("forged");
  expect_no_system_failure({"inspect", path});
  for (const char* command : {"dump", "budget", "inspect"}) {
    expect_no_system_failure({command, modder().base, "--overlay", path});
  }
  expect_no_system_failure({"diff", modder().base, modder().base, "--overlay", path});
}

}  // namespace

bool fuzz_overlay(std::string_view input) {
  FileContents overlay = modder().feast;
  edit_tables(input, overlay);
  const Played played = play_merged(present_bake(), {&overlay, &modder().plague});
  if (detail::hash(input) % 16 == 0 || is_thorough()) {
    try_overlay_commands(overlay);
  }
  return played.has_loaded;
}

bool fuzz_modding_file(std::string_view input) {
  const std::string_view frame =
      std::string_view(modder().modding_file).substr(sizeof(detail::FileHeader));
  std::string plain(ZSTD_getFrameContentSize(frame.data(), frame.size()), '\0');
  ZSTD_decompress(plain.data(), plain.size(), frame.data(), frame.size());
  for (; input.size() >= 3; input.remove_prefix(3)) {
    plain[detail::load<std::uint16_t>(detail::bytes_of(input).data()) % plain.size()] = input[2];
  }
  const std::string forged = zstd_frame(plain);
  auto header = detail::load<detail::FileHeader>(detail::bytes_of(modder().modding_file).data());
  header.head_checksum = detail::hash(forged);
  header.file_size = sizeof(header) + forged.size();
  modder().write("forged.wbx",
                 std::string(detail::text_of(std::as_bytes(std::span(&header, 1)))) + forged);
  expect_no_system_failure({"inspect", modder().path_of("forged.wbx")});
  const Outcome outcome = capture_command({"check", modder().path_of("feast"), "-j1", "--no-cache",
                                           "--base", modder().path_of("forged.wbx")});
  promise(outcome.exit_code <= 1, outcome.errors);
  return outcome.exit_code == 0;
}

}  // namespace worldbake::test
