#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "formats/file/manifest_records.hpp"
#include "formats/saves/part_layout.hpp"
#include "formats/saves/save_file.hpp"
#include "formats/saves/save_rules.hpp"
#include "runtime-loader/level/manifest.hpp"
#include "worldbake/saves.hpp"

namespace worldbake::detail {

/// Says where the things in a save go in one bake, which need not be the one that is loaded. It
/// needs no chunk, since the objects file says which fields each object has.
class SaveMapper {
 public:
  using Owners = std::span<const std::uint32_t>;

  /// Where a saved field goes. It goes nowhere if there is no leaf.
  struct Target {
    std::uint32_t owner = no_index;
    Spot leaf;
  };

  SaveMapper(const Manifest& manifest, const SaveRules& rules, const PartLayout& layout)
      : manifest_(manifest), rules_(rules), layout_(layout) {}

  /// The name of the level with this id, or empty text if there is none.
  std::string_view find_level(Id id) const;

  Origin current(const Origin& origin) const {
    return {rules_.current_id(origin.prefab), rules_.current_id(origin.member), origin.level};
  }

  /// The origin must already have been through `current`.
  std::optional<Loss::Kind> why_not_spawnable(const Origin& origin) const;

  Owners owners_of(const SavedObject& object) const;
  Target find_target(Owners owners, const SavedField& field) const;

  /// How much of the state store is left once all that this bake knows of a save is in it. Fails
  /// with `too_many_spawned` or `state_full`.
  Result<std::uint64_t> spare_room(const SaveFile& save, std::uint64_t max_spawned,
                                   std::uint64_t state_size) const;

 private:
  std::uint64_t room_for(const SavedObject& object) const;

  const Manifest& manifest_;
  const SaveRules& rules_;
  const PartLayout& layout_;
};

}  // namespace worldbake::detail
