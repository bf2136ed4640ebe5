#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tests/runtime-loader/saves/changing_world.hpp"

namespace worldbake::test {

/// How one object differs from its design.
struct Changes {
  std::optional<Position> position;  ///< This is set once it has a place of its own.
  std::optional<std::string> level;
  bool has_left_parent = false;
  std::optional<std::size_t> new_parent;
  std::optional<int> gold;
  std::string temper = "calm";
  std::vector<std::string> words;
  std::optional<bool> is_dormant;
  bool is_kept = false;
  bool is_destroyed = false;

  bool has_fields() const { return !is_destroyed && (gold || temper != "calm" || !words.empty()); }
};

/// What a scene should hold, in plain maps, and with nothing ever unloaded. An object's *key* is
/// its place among the designs, or for a spawned one any number from `first_spawned` on.
class PlayModel {
 public:
  static constexpr std::size_t first_spawned = 1'000'000;

  explicit PlayModel(const ChangingWorld& sources) : sources_(&sources) {}

  /// The objects that the present bake has, and the spawned ones, destroyed or not.
  std::vector<std::size_t> keys() const;

  const Design& design(std::size_t key) const;
  const Changes& changes(std::size_t key) const;
  Changes& change(std::size_t key) { return changes_[key]; }
  Id id_of(std::size_t key) const;

  std::optional<std::size_t> parent_of(std::size_t key) const;
  bool is_within(std::size_t member, std::size_t family) const;
  bool is_destroyed(std::size_t key) const;
  bool is_dormant(std::size_t key) const;
  Position position_of(std::size_t key) const;
  std::string level_of(std::size_t key) const;

  /// Whether it or an ancestor has a place of its own, so that it no longer goes by its chunk.
  bool has_moved(std::size_t key) const;

  /// Where the root of a design's family is baked, which decides its chunk.
  Position home_of(std::size_t key) const;

  /// How many objects that the present bake lacks have changed fields.
  std::size_t count_homeless() const;

  /// Returns false if either id has been given out before.
  bool spawn(Id root, Id lid, const std::string& level, const Position& position);

  void pin(std::size_t key);
  void move(std::size_t key, const std::string& level, const Position& position);
  void set_parent(std::size_t key, std::optional<std::size_t> parent);
  void destroy(std::size_t key);

  /// Resets a design and all that is designed under it.
  void reset(std::size_t key);

  bool is_night = false;

 private:
  const ChangingWorld* sources_;
  std::map<std::size_t, Changes> changes_;
  std::vector<std::pair<Id, Design>> spawned_;
};

}  // namespace worldbake::test
