#include "tests/runtime-loader/saves/changing_world.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace worldbake::test {
namespace {

constexpr const char* widths[] = {"u8", "i16", "i32", "i64"};

/// `stem0` and so on, up to the one before `count`.
std::string earlier_names(const std::string& stem, int count) {
  std::string list;
  for (int number = 0; number < count; ++number) {
    list += fmt::format("{}{}{}", number == 0 ? "" : ", ", stem, number);
  }
  return fmt::format("was: [{}]", list);
}

}  // namespace

ChangingWorld::ChangingWorld(std::minstd_rand& random, std::string settings)
    : random_(random), settings_(std::move(settings)) {
  while (objects_.size() < 40) {
    add_object();
  }
}

Position ChangingWorld::somewhere() {
  return {static_cast<double>(random_() % 600), 0, static_cast<double>(random_() % 200)};
}

std::string ChangingWorld::path_of(std::size_t object) const {
  const Design& design = objects_[object];
  return fmt::format("{}o{}_{}", design.parent ? path_of(*design.parent) + '/' : "", object,
                     design.renames);
}

Id ChangingWorld::id_of(std::size_t object) const {
  return worldbake::id_of(name_of_level(objects_[object].level), path_of(object));
}

void ChangingWorld::add_object() {
  Design object;
  object.level = std::array{"main", "main", "main", "cave", "resident"}[random_() % 5];
  object.position = somewhere();
  object.gold = static_cast<int>(random_() % 4);
  object.is_dormant = random_() % 5 == 0;
  object.is_nocturnal = object.level == "main" && random_() % 6 == 0;
  object.is_loner = random_() % 3 == 0;
  object.has_props = random_() % 4 == 0;
  const std::size_t parent = random_() % (2 * objects_.size() + 1);
  if (!object.is_loner && parent < objects_.size() && !objects_[parent].is_loner) {
    object.parent = parent;
    object.level = objects_[parent].level;
    object.is_nocturnal = objects_[parent].is_nocturnal;
    object.position = {static_cast<double>(random_() % 4), 0, 1};
  }
  objects_.push_back(object);
}

void ChangingWorld::edit() {
  const auto any = [&]() -> Design& { return objects_[random_() % objects_.size()]; };
  add_object();
  for (int count = 0; count < 3; ++count) {
    Design& toggled = any();
    toggled.is_present = !toggled.is_loner || !toggled.is_present;
    Design& moved = any();
    moved.position = moved.parent ? moved.position : somewhere();
    ++any().gold;
    Design& renamed = any();
    renamed.renames = std::min(renamed.renames + 1, renamed.parent ? 1 : 3);
  }
  field_renames_ += random_() % 2 == 0 ? 1 : 0;
  prefab_renames_ += random_() % 2 == 0 ? 1 : 0;
  cave_renames_ += cave_renames_ < 2 && random_() % 3 == 0 ? 1 : 0;
  added_fields_ += random_() % 2 == 0 ? 1 : 0;
  width_ = std::min(width_ + random_() % 2, std::size(widths) - 1);
  std::rotate(moods_.begin(), moods_.begin() + static_cast<std::ptrdiff_t>(random_() % 3),
              moods_.end());
}

std::string ChangingWorld::schema() {
  std::string added;
  for (int number = 0; number < added_fields_; ++number) {
    added += fmt::format("      added{}: {{type: f64, default: 0, saved: true}}\n", number);
  }
  return fmt::format(R"(world: changing
settings: {{{}}}
enums: {{Temper: [{}]}}
structs: {{Pack: {{fields: {{words: {{type: list<Word>, max_length: 3, saved: true}}}}}},
          Word: {{fields: {{text: {{type: string, default: "", max_length: 4}}}}}}}}
types:
  Thing: {{abstract: true}}
  Prop: {{extends: Thing}}
  Holder:
    extends: Thing
    components: {{Pack: {{}}}}
    fields:
      {}: {{type: {}, default: 0, saved: true, {}}}
      temper: {{type: Temper, default: calm, saved: true}}
{}prefabs:
  {}: {{type: Holder, spawnable: true, {},
    children: [{{id: lid, type: Holder, position: [0, 0, 1]}}]}}
layers:
  main: {{cell_size: 100, load_distance: 30}}
  night: {{enabled: false}}
)",
                     settings_, fmt::join(moods_, ", "), gold_field(), widths[width_],
                     earlier_names("gold", field_renames_), added, prefab(),
                     earlier_names("crate", prefab_renames_));
}

std::string ChangingWorld::text_of(std::size_t object) const {
  const Design& design = objects_[object];
  std::vector<std::string> children;
  if (design.has_props) {
    children.emplace_back("{type: Prop, children: [{type: Prop, position: [1, 0, 0]}]}");
  }
  for (std::size_t index = 0; index < objects_.size(); ++index) {
    if (objects_[index].parent == object) {
      children.push_back(text_of(index));
    }
  }
  const std::string stem = fmt::format("o{}_", object);
  return fmt::format(
      "{{id: {}{}, {}, type: Holder, position: [{}, 0, {}], fields: {{{}: {}}}, dormant: {}, "
      "layer: {}, children: [{}]}}",
      stem, design.renames, earlier_names(stem, design.renames), design.position.x,
      design.position.z, gold_field(), design.gold, design.is_dormant,
      design.is_nocturnal ? "night" : "main", fmt::join(children, ", "));
}

std::string ChangingWorld::objects_of(const std::string& level) {
  std::vector<std::string> lines;
  for (std::size_t index = 0; index < objects_.size(); ++index) {
    if (const Design& object = objects_[index];
        object.is_present && object.level == level && !object.parent) {
      const auto place = static_cast<std::ptrdiff_t>(random_() % (lines.size() + 1));
      lines.insert(lines.begin() + place, fmt::format("- {}\n", text_of(index)));
    }
  }
  return fmt::format("---\nlevel: {}\n{}\nobjects:\n{}", name_of_level(level),
                     level == "cave" ? earlier_names(level, cave_renames_) : "",
                     fmt::join(lines, ""));
}

std::string ChangingWorld::source() {
  std::string text = schema();
  for (const char* level : {"main", "cave", "resident"}) {
    text += objects_of(level);
  }
  return text;
}

}  // namespace worldbake::test
