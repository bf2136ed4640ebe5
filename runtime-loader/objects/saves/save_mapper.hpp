#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "formats/file/manifest_records.hpp"
#include "formats/saves/home_index.hpp"
#include "formats/saves/part_layout.hpp"
#include "formats/saves/save_file.hpp"
#include "runtime-loader/level/manifest.hpp"
#include "worldbake/saves.hpp"

namespace worldbake::detail {

/// Says where the things in a save go in one bake, which need not be the one that is loaded. It
/// needs no chunk, since the objects file says which objects there are and which fields each has.
class SaveMapper {
 public:
  using Owners = std::span<const std::uint32_t>;

  /// Where a saved field goes. It goes nowhere if there is no leaf.
  struct Target {
    std::uint32_t owner = no_index;
    Spot leaf;
  };

  /// What a save takes of the state store.
  struct Needs {
    std::uint64_t field_bytes = 0;
    std::uint64_t shared_bytes = 0;
    std::uint64_t saved_spawns = 0;
    /// What this bake does not know, and which is kept only if there is room.
    std::uint64_t unknown_bytes = 0;

    /// That may be the progress in an overlay which is switched off, and so has to be kept.
    bool must_keep_unknown = false;

    std::uint64_t total() const { return field_bytes + shared_bytes; }

    /// The room that a store of this size has for what the bake does not know.
    std::uint64_t room_for_unknown(const SceneExtras& extras, std::uint64_t size) const;

    bool fit_in(const SceneExtras& extras, std::uint64_t size) const {
      return total() <= size &&
             (!must_keep_unknown || unknown_bytes <= room_for_unknown(extras, size));
    }
  };

  SaveMapper(const Manifest& manifest, const SceneFigures& figures, const SaveRules& rules,
             const HomeIndex& homes, const PartLayout& layout)
      : manifest_(manifest), figures_(figures), rules_(rules), homes_(homes), layout_(layout) {}

  /// Whether a save of the world with this name is this world's. An empty name could be any.
  bool is_own_world(std::string_view name) const;

  /// The index of the level that has, or once had, the name with this hash, or `no_index`.
  std::uint32_t find_level(Id name) const;

  /// An index into the rules' switches, or `no_index`.
  std::uint32_t find_switch(Id level, Id layer) const;

  Origin current(const Origin& origin) const {
    return {rules_.current_id(origin.prefab), rules_.current_id(origin.member)};
  }

  /// Why this bake has no place for an object at all, if it has none. A bake of format version 1
  /// cannot tell that a baked object has gone.
  std::optional<Loss::Kind> why_unknown(const SavedObject& object) const;

  Owners owners_of(const SavedObject& object) const;
  Target find_target(Owners owners, const SavedField& field) const;
  bool has_saved_fields(Owners owners) const;

  /// How many bytes of an object's saved fields go nowhere.
  std::size_t size_of_unknown_fields(const SavedObject& object) const;

  /// The bytes that a group's removed copies need beyond the room that the bake has for them. That
  /// is zero unless the group has shrunk since the save was made.
  static std::uint64_t excess_of(const SavedCopies& saved, const CopyGroupRecord& group);

  /// Fails as `game_bytes_of` does, or with `wrong_world`.
  Result<Needs> needs_of(const SaveFile& save) const;

 private:
  void add_needs(const SavedObject& object, Needs& needs) const;

  const Manifest& manifest_;
  const SceneFigures& figures_;
  const SaveRules& rules_;
  const HomeIndex& homes_;
  const PartLayout& layout_;
};

inline Code code_of(const SaveFile& save) {
  constexpr Code by_fault[] = {Code::ok, Code::not_a_save, Code::newer_format, Code::file_too_short,
                               Code::damaged};
  return by_fault[static_cast<std::size_t>(save.fault())];
}

}  // namespace worldbake::detail
