#include "tests/support/prefab_world.hpp"

#include <fmt/format.h>

namespace worldbake::test {

std::string prefab_library(std::string_view settings, int prefab_count) {
  std::string text = fmt::format("world: w\nsettings: {{{}}}\n", settings) + R"(
layers: {main: {cell_size: 10, load_distance: 1}}
enums: {Mood: [calm, angry]}
structs:
  Flag: {}
  Node: {fields: {mood: {type: Mood, default: calm}, word: optional<string>, under: list<Node>}}
  Stock: {fields: {count: i32, prices: map<f32>, limit: optional<u8>, owner: optional<ref>}}
types:
  Thing: {fields: {title: string, grid: list<list<u16>>, hp: {type: i32, default: 1, saved: true}}}
prefabs:
  lid: {type: Thing, fields: {title: A lid that every second thing has on it}, components: {Flag: {}}}
  base:
    type: Thing
    tags: [common]
    components: {Node: {word: "", under: [{mood: angry, under: [{word: deep}]}, {}]}, Stock: {}}
)";
  for (int prefab = 0; prefab < prefab_count; ++prefab) {
    text += fmt::format(
        "  p{0}:\n    prefab: base\n    tags: [t{1}]\n"
        "    fields: {{title: 'The {2:x} of {3:x} héros', grid: [[{0}, 2], [], [{1}]]}}\n"
        "    components: {{Stock: {{count: {0}, prices: {{a{1}: 1.5}}, limit: 7, owner: {4}}}}}\n"
        "    children: [{5}]\n",
        prefab, prefab % 3, 0x9E37'79B9'7F4A'7C15U * static_cast<unsigned>(prefab),
        0xC2B2'AE3D'27D4'EB4FU * static_cast<unsigned>(prefab), prefab % 4 == 2 ? "lid" : "null",
        prefab % 2 == 0 ? "{id: lid, prefab: lid}" : "");
  }
  return text;
}

std::string cell_of_prefabs(int cell, int prefab_count) {
  constexpr const char* overrides[] = {
      "", "", "fields: {title: Its own}", "components: {Node: null, Flag: {}}",
      "components: {Stock: {count: -1, prices: {b: 2}}}, tags: [-common]"};
  std::string text = "objects:\n";
  for (int prefab = 0; prefab < prefab_count; ++prefab) {
    text += fmt::format("  - {{{}prefab: p{}, position: [{}1, 0, {}], {}}}\n",
                        prefab % 4 == 3 ? "" : fmt::format("id: o{}_{}, ", cell, prefab), prefab,
                        cell, prefab % 9, overrides[(cell + prefab) % 5]);
  }
  return text;
}

std::string prefab_world(std::string_view settings, int cell_count, int prefab_count) {
  std::string text = prefab_library(settings, prefab_count);
  for (int cell = 0; cell < cell_count; ++cell) {
    text += "---\n" + cell_of_prefabs(cell, prefab_count);
  }
  return text;
}

}  // namespace worldbake::test
