#pragma once

#include <optional>
#include <random>
#include <string>
#include <vector>

#include "worldbake/values.hpp"

namespace worldbake::test {

/// One object of a ChangingWorld. It is never forgotten, so its place in the list names it.
struct Design {
  std::string level;
  Position position;
  std::optional<std::size_t> parent;  ///< With a parent, `position` is relative to it.
  bool has_props = false;             ///< It has a child with no id, which has one too.
  bool is_loner = false;  ///< It is never in a family, so that patches are free to remove it.
  int gold = 0;
  int renames = 0;
  bool is_present = true;
  bool is_dormant = false;
  bool is_nocturnal = false;
};

/// The sources of a world that designers keep editing, in ways that saves should survive.
class ChangingWorld {
 public:
  ChangingWorld(std::minstd_rand& random, std::string settings);

  /// Adds, removes, restores, moves and renames objects, and alters the schema.
  void edit();

  /// In a new order each time.
  std::string source();

  const std::vector<Design>& objects() const { return objects_; }
  Id id_of(std::size_t object) const;
  std::string gold_field() const { return "gold" + std::to_string(field_renames_); }
  std::string prefab() const { return "crate" + std::to_string(prefab_renames_); }

  /// A level's name changes too, so tests know it by its first one.
  std::string name_of_level(const std::string& level) const {
    return level == "cave" ? level + std::to_string(cave_renames_) : level;
  }

  /// Whole numbers, which no rounding disturbs.
  Position somewhere();

 private:
  void add_object();
  std::string schema();
  std::string text_of(std::size_t object) const;
  std::string path_of(std::size_t object) const;
  std::string objects_of(const std::string& level);

  std::minstd_rand& random_;
  std::string settings_;
  std::vector<Design> objects_;
  std::vector<std::string> moods_{"calm", "angry", "afraid"};
  int field_renames_ = 0;
  int prefab_renames_ = 0;
  int cave_renames_ = 0;
  int added_fields_ = 0;
  std::size_t width_ = 0;
};

}  // namespace worldbake::test
