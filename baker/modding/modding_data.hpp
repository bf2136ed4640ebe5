#pragma once

// What `bake --moddable` leaves for the authors of overlays: enough of a world to bake against it
// with every check, and with none of its sources.
//
// These structs are a stored format, member for member. docs/overlay-format.md describes it.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/support/digest.hpp"
#include "baker/base/support/members.hpp"
#include "formats/file/level_records.hpp"

namespace worldbake::baker {

/// One entry of a section, as it was written, so that an overlay reads it as the base did.
struct BaseDeclaration {
  std::string section;  ///< A document's key, or `scene` for the nodes of a prefab's scene.
  std::string name;
  std::string folder;  ///< Where its paths start, as a world path. For a layer, it is the level.
  std::string nodes;   ///< See `store_nodes`.

  static auto members(auto& self) { return tie_members<4>(self); }
};

/// A chunk that has a named object, or that an overlay can add to and is not a cell.
struct BaseChunk {
  std::string name;
  bool is_declared = false;
  bool is_streamed = false;
  bool is_on_demand = false;

  static auto members(auto& self) { return tie_members<4>(self); }
};

struct BaseObject {
  std::string id;
  std::uint32_t type = 0;    ///< An index into `ModdingData::texts`.
  std::uint32_t chunk = 0;   ///< An index into its level's chunks.
  std::uint64_t parent = 0;  ///< The id of its nearest ancestor that has one, or zero.

  static auto members(auto& self) { return tie_members<4>(self); }
};

struct BaseLevel {
  std::string name;
  bool is_airlock = false;
  std::vector<BaseChunk> chunks{};
  std::vector<BaseObject> objects{};

  static auto members(auto& self) { return tie_members<4>(self); }
};

/// A ref that would be left dangling if an overlay removed its target.
struct BaseRef {
  std::uint64_t target = 0;
  /// The holder's id; or that of its nearest ancestor that has one, with no `key`; or zero.
  std::uint64_t holder = 0;
  // These three are indices into `ModdingData::texts`.
  std::uint32_t key = 0;    ///< The holder's field or component that the ref is in.
  std::uint32_t field = 0;  ///< A label such as `Lever.opens`.
  std::uint32_t chunk = 0;  ///< The holder's chunk or prefab, as `level:name`.
  std::uint32_t is_hard = 0;

  auto operator<=>(const BaseRef&) const = default;  // NOLINT(*-use-nullptr)
};

struct BaseResource {
  std::string name;
  ResourceKind kind = ResourceKind::raw;
  bool is_declared = false;
  Digest source{};  ///< Of its file. It is zero unless the resource is named for that.
  std::uint8_t load = 0;
  bool is_for_gpu = false;
  bool is_resident = false;
  std::vector<std::uint32_t> needs{};  ///< Indices into `ModdingData::resources`.

  // A resource that the base ships has these two, with which an overlay proves its memory.
  detail::BlobRecord blob{};
  std::vector<detail::PieceRecord> pieces{};

  /// One that only a prefab or a declaration names has this, for an overlay to ship.
  std::optional<std::string> cooked{};

  struct Mesh {
    double size = 0;
    double reach = 0;
    bool has_materials = false;

    static auto members(auto& self) { return tie_members<3>(self); }
  } mesh{};

  static auto members(auto& self) { return tie_members<12>(self); }
};

struct ModdingData {
  std::string world;
  std::uint64_t manifest_checksum = 0;
  std::vector<std::string> texts;
  std::vector<BaseDeclaration> declarations;
  std::vector<BaseLevel> levels;
  std::vector<BaseRef> refs;  ///< These are sorted.
  std::vector<BaseResource> resources;

  static auto members(auto& self) { return tie_members<7>(self); }
};

/// The bytes of a modding file, or nothing if the data is past the limit.
std::optional<std::string> encode_modding_file(const ModdingData& data, int compression);

/// Reads and checks a modding file. If it cannot be used, this gives nothing, and `fault` says why.
std::optional<ModdingData> decode_modding_file(std::string_view bytes, std::string& fault);

}  // namespace worldbake::baker
