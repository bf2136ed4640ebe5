#include "tests/fuzzing/targets/playing.hpp"

namespace worldbake::test {
namespace {

constexpr std::string_view every_kind_of_loading = R"(world: keep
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
)";

void write_and_bake(const TestWorld& sources) {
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
  baker::BakeOptions options;
  options.is_moddable = true;
  sources.bake(options);
}

}  // namespace

const TestWorld& present_world() {
  static const TestWorld world(every_kind_of_loading);
  if (!std::filesystem::exists(world.baked())) {
    write_and_bake(world);
  }
  return world;
}

const FileContents& present_bake() {
  static const FileContents bake = [] {
    FileContents files = contents_of(present_world().baked());
    files.erase("modding.wbx");
    return files;
  }();
  return bake;
}

}  // namespace worldbake::test
