#include "tests/runtime-loader/saves/changing_world.hpp"

#include <algorithm>

#include <fmt/format.h>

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

ChangingWorld::ChangingWorld(std::minstd_rand& random) : random_(random) {
  while (objects_.size() < 40) {
    add_object();
  }
}

Position ChangingWorld::somewhere() {
  return {static_cast<double>(random_() % 300), 0, static_cast<double>(random_() % 200)};
}

Id ChangingWorld::id_of(std::size_t object) const {
  return worldbake::id_of(objects_[object].level,
                          fmt::format("o{}_{}", object, objects_[object].renames));
}

void ChangingWorld::add_object() {
  Design& object = objects_.emplace_back();
  object.level = std::array{"main", "main", "main", "cave", "resident"}[random_() % 5];
  object.position = somewhere();
  object.gold = static_cast<int>(random_() % 4);
  object.is_dormant = random_() % 5 == 0;
  object.is_nocturnal = object.level == "main" && random_() % 6 == 0;
}

void ChangingWorld::edit() {
  const auto any = [&]() -> Design& { return objects_[random_() % objects_.size()]; };
  add_object();
  for (int count = 0; count < 3; ++count) {
    Design& toggled = any();
    toggled.is_present = !toggled.is_present;
    const Position position = somewhere();
    any().position = position;
    ++any().gold;
    ++any().renames;
  }
  field_renames_ += random_() % 2 == 0 ? 1 : 0;
  prefab_renames_ += random_() % 2 == 0 ? 1 : 0;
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
settings: {{max_spawned: 30}}
enums: {{Temper: [{}]}}
structs: {{Pack: {{fields: {{words: {{type: list<Word>, max_length: 3, saved: true}}}}}},
          Word: {{fields: {{text: {{type: string, default: "", max_length: 4}}}}}}}}
types:
  Thing: {{abstract: true}}
  Holder:
    extends: Thing
    components: {{Pack: {{}}}}
    fields:
      {}: {{type: {}, default: 0, saved: true, {}}}
      temper: {{type: Temper, default: calm, saved: true}}
{}prefabs: {{{}: {{type: Holder, spawnable: true, {}}}}}
layers:
  main: {{cell_size: 100, load_distance: 30}}
  night: {{enabled: false}}
)",
                     fmt::join(moods_, ", "), gold_field(), widths[width_],
                     earlier_names("gold", field_renames_), added, prefab(),
                     earlier_names("crate", prefab_renames_));
}

std::string ChangingWorld::objects_of(const std::string& level) {
  std::vector<std::string> lines;
  for (std::size_t index = 0; index < objects_.size(); ++index) {
    if (const Design& object = objects_[index]; object.is_present && object.level == level) {
      const std::string stem = fmt::format("o{}_", index);
      const auto place = static_cast<std::ptrdiff_t>(random_() % (lines.size() + 1));
      lines.insert(lines.begin() + place,
                   fmt::format("- {{id: {}{}, {}, type: Holder, position: [{}, 0, {}], "
                               "fields: {{{}: {}}}, dormant: {}, layer: {}}}\n",
                               stem, object.renames, earlier_names(stem, object.renames),
                               object.position.x, object.position.z, gold_field(), object.gold,
                               object.is_dormant, object.is_nocturnal ? "night" : "main"));
    }
  }
  return fmt::format("---\nlevel: {}\nobjects:\n{}", level, fmt::join(lines, ""));
}

std::string ChangingWorld::source() {
  std::string text = schema();
  for (const char* level : {"main", "cave", "resident"}) {
    text += objects_of(level);
  }
  return text;
}

}  // namespace worldbake::test
