#pragma once

// Overlays are merged with their base once, before a world opens, into the files of one ordinary
// bake. So streaming, the object layer and the tools know nothing of them.
//
// The base and each overlay are the *parts*. Each was baked and proven on its own, the base may
// have been patched since, and an overlay may be hand-made. So parts meet only by name, each is
// checked as a game would check it, and what comes out is checked again as it loads.
//
// A step returns false once the merge has failed, or its memory is full.

#include <compare>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "formats/file/directory.hpp"
#include "formats/file/memory_plan.hpp"
#include "formats/overlays/overlay_records.hpp"
#include "formats/saves/home_index.hpp"
#include "runtime-loader/level/manifest.hpp"
#include "runtime-loader/overlays/serving/merged_files.hpp"

namespace worldbake::detail {

/// A level's directory, as one part has it.
struct PartLevel {
  Directory directory;
  std::span<const NeedRecord> needs;
};

struct MergePart {
  Head head;
  Manifest manifest;
  SceneFigures figures;
  SaveRules rules;
  std::span<const std::uint64_t> layer_names;  ///< The hash of each layer number's name.
  HomeIndex homes;
  OverlayTables overlay;  ///< These are empty for the base.
  /// An overlay's levels are all in memory. Of the base's, only the resident one is.
  std::span<PartLevel> levels;
  PartLevel travel;

  // Each table in this group gives the merged index of one of the part's records, or `no_index`.
  std::span<std::uint32_t> type_numbers;
  std::span<std::uint32_t> field_numbers;
  std::span<std::uint32_t> level_numbers;
  std::span<std::uint32_t> units_of_homes;
  std::span<std::uint32_t> rules_of_layer_uses;

  std::span<bool> is_removed;  ///< One for each of its named objects.

  std::string_view name() const { return manifest.world.name.of(manifest.schema.text); }
};

/// One of a part's named objects.
struct PartObject {
  std::uint32_t part = 0;
  std::uint32_t entry = 0;
};

/// A chunk or a prefab of one part.
struct PartUnit {
  std::uint32_t level = 0;  ///< The merged index.
  std::uint32_t part = 0;
  std::uint32_t unit = 0;

  std::strong_ordering operator<=>(const PartUnit&) const = default;  // NOLINT(*-use-nullptr)
};

struct PlacedChange {
  PartUnit chunk;
  ObjectChange change;  ///< With no edits, the object is removed.
};

struct PlacedHardRef {
  PartUnit holder;
  PartUnit target;
  std::uint32_t overlay = 0;
};

struct ResourceKey {
  std::uint64_t id = 0;
  ResourceKind kind = ResourceKind::raw;

  std::strong_ordering operator<=>(const ResourceKey&) const = default;  // NOLINT(*-use-nullptr)
};

/// A resource, apart from any level. It neither shares its bytes nor borrows them.
struct ResourceSource {
  ResourceRecord record;
  Bytes facts{};
  std::span<const PieceRecord> pieces{};
  std::span<const ResourceKey> needs{};
  std::uint32_t part = 0;

  ResourceKey key() const { return {record.id, record.kind}; }
};

struct MergedSchema {
  SchemaView view;
  std::span<const std::uint32_t> hard_fields;
  std::uint32_t object_type_count = 0;
};

/// Amounts that can be loaded at once, besides all that the parts have proven.
struct Surplus {
  plan::Total objects;
  plan::Total pages;
  plan::Total groups;
  plan::Total departure_bytes;
  plan::Total on_demand_bytes;
  plan::Total on_demand_gpu_bytes;
  std::span<plan::Total> objects_by_type;
  std::uint64_t travel_bytes = 0;
  std::uint64_t travel_gpu_bytes = 0;
  std::uint32_t largest_edited_page = 0;
  std::uint32_t most_page_growth = 0;
};

struct MergedLevel {
  std::string_view name;
  LevelRecord record;
  LevelExtras extras;
  const LevelRecord* in_base = nullptr;
  std::span<std::byte> head{};  ///< This is empty if the base's file serves as it is.
  Directory directory{};        ///< A view of that head, but for its checksum.
};

/// The state of a merge. Each step fills in members, which the later ones read.
class Merge {
 public:
  Merge(MergeMemory& in, MergedFiles& out) : memory(in), result(out) {}

  /// Each of these ends the merge, and returns false. Part 0 is never blamed for a misfit.
  bool fail(std::uint32_t part, const Status& failure);
  bool fail_as_damaged(std::uint32_t part, const FileName& file = {});
  bool refuse(std::uint32_t overlay, std::initializer_list<std::string_view> reason);

  bool is_going() const { return status.ok() && !memory.is_full; }

  /// A name for a merged file, which differs whenever any part does.
  FileName name_for(FileKind kind, std::string_view level, std::string_view chunk = {}) const;

  /// The object of that id in the last of the first `part_count` parts that has one.
  std::optional<PartObject> find_object(Id id, std::size_t part_count) const;

  MergeMemory& memory;
  MergedFiles& result;
  Status status;
  std::optional<OverlayFiles::Refusal> refusal;

  std::span<MergePart> parts;
  std::uint64_t digest = 0;  ///< Of all the parts, in order.
  Table<MergedFile> files{memory, Life::kept};
  MergedSchema schema;
  std::span<MergedLevel> levels;
  std::span<const PlacedChange> changes;     ///< Sorted by chunk, then round, then object.
  std::span<const PlacedHardRef> hard_refs;  ///< Sorted by holder.

  std::span<const ResourceSource> replacements;  ///< All that the overlays bring, sorted by key.
  std::span<const ResourceSource> imported;      ///< The base's that they use, likewise.
  std::span<const ResourceRecord> lenders;       ///< What loads with the resident level.

  Surplus surplus;
  std::size_t workspace_bytes = 0;
  WorldExtras extras;
  MergedLevel travel;
  std::span<const SwitchRecord> switches;
  SceneRecord scene;
  SceneExtras scene_extras;
};

/// Reads and checks each part's manifest and objects file, and the overlays' levels.
bool open_parts(Merge& merge);

/// Reads one of a part's levels into passing memory, or at the low end if it is to be `kept`.
bool read_level(Merge& merge, std::uint32_t part, const LevelRecord& record, PartLevel& level,
                Life life = Life::passing);

bool merge_schemas(Merge& merge);
bool list_merged_levels(Merge& merge);

/// Checks what each overlay needs of the base's objects and prefabs, and finds the chunks that its
/// changes and hard refs concern.
bool place_changes(Merge& merge);

/// Fills `replacements` and `imported`.
bool gather_resources(Merge& merge);

/// Describes one of a level's resources. Its `needs` are in passing memory. It gives nothing for a
/// borrowed one whose lender is not there.
std::optional<ResourceSource> source_of(const Merge& merge, std::uint32_t part,
                                        const PartLevel& level, std::uint32_t resource);

/// Makes a directory for each level that an overlay has a bearing on, and for travellers.
bool merge_levels(Merge& merge);

bool merge_objects_files(Merge& merge);
bool write_merged_manifest(Merge& merge);

}  // namespace worldbake::detail
