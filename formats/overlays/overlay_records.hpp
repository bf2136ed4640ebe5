#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "formats/file/container.hpp"
#include "formats/file/level_records.hpp"
#include "worldbake/values/links.hpp"

// An overlay is a bake whose manifest also says what it takes from its base, and what it changes
// there. All of that goes by name, so that it outlives a patch of the base.
namespace worldbake::detail {

/// The level in which an overlay lists the resources that it replaces. No game can load it.
inline constexpr std::string_view replacements_level_name = ":replacements";

/// What an overlay has to do with one of the types in its manifest.
enum class TypeUse : std::uint8_t {
  none,      ///< The type is the base's, and nothing that the overlay stores depends on it.
  named,     ///< The base must have a type of this name.
  laid_out,  ///< The base must have this very layout.
  added,     ///< The overlay brings it, unless the world has it already.
};

/// Something of the base's that an overlay relies on.
struct alignas(8) ImportRecord {
  enum class Kind : std::uint32_t {
    object,           ///< `detail` is the hash of the type that a ref asks for, or zero.
    resource,         ///< `detail` is a ResourceKind.
    level,            ///< `id` is the hash of its name.
    layer,            ///< Likewise, and `detail` is the hash of its level's name.
    resident_prefab,  ///< The resident level has to load it.
    copied_prefab,    ///< The overlay has a copy, for the levels in which the base has none.
    copied_resource,  ///< Likewise, for as long as the base ships none. `detail` is its kind.
  };

  std::uint64_t id = 0;
  std::uint64_t detail = 0;
  Range name;
  Kind kind = Kind::object;
  std::uint32_t reserved = 0;
};

/// A hard ref that no level of the overlay can list, because one of its ends is in the base.
struct alignas(8) HardRefRecord {
  std::uint64_t target = 0;
  std::uint64_t holder = 0;  ///< An object's id. If it is zero, a unit of the overlay has the ref.
  std::uint32_t level = 0;
  std::uint32_t unit = 0;
};

struct alignas(8) ChangeRecord {
  std::uint64_t object = 0;
  Range name;
  /// The edits of its fields, its components and its tags. With none, the object is removed.
  Range edits;

  bool is_removal() const { return edits.count == 0; }
};

/// A level has one of these, sorted, for each resource that another needs, as a mesh does its
/// materials. Loading has no use for them, but an overlay can replace either of the two.
struct alignas(8) NeedRecord {
  // Each is a `request_key`. An index would change with every resource that a patch adds.
  std::uint64_t resource = 0;
  std::uint64_t needed = 0;

  std::strong_ordering operator<=>(const NeedRecord&) const = default;  // NOLINT(*-use-nullptr)
};

static_assert(sizeof(ImportRecord) == 32 && sizeof(HardRefRecord) == 24);
static_assert(sizeof(ChangeRecord) == 24 && sizeof(NeedRecord) == 16);

/// A view of the sections that only an overlay's manifest has.
struct OverlayTables {
  std::string_view base;  ///< The name of the world that it is for.
  std::span<const TypeUse> type_uses;
  std::span<const ImportRecord> imports;  ///< These are sorted by kind, id and detail.
  std::span<const HardRefRecord> hard_refs;
  std::span<const ChangeRecord> changes;
  Bytes edits;
  std::string_view text;

  /// Gives nothing if the manifest is not an overlay's, or its tables do not agree with each other.
  static std::optional<OverlayTables> open(const Head& manifest, std::size_t type_count);

  bool imports_any(ImportRecord::Kind kind, std::uint64_t id) const;

  /// Whether one of the overlay's resources is only a copy of the base's, and so replaces nothing.
  bool is_copy(const ResourceRecord& resource) const;
};

inline bool is_overlay(const Head& manifest) {
  return !manifest.section(Tag::base).empty();
}

}  // namespace worldbake::detail
