#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "formats/file/container.hpp"
#include "formats/saves/datum.hpp"
#include "formats/saves/saved_copies.hpp"
#include "worldbake/values/id.hpp"
#include "worldbake/values/math.hpp"

// A save is a header and then items, each of which is its kind, its size and its bytes.
namespace worldbake::detail {

inline constexpr std::uint32_t save_magic = four_letters("WBKS");

/// A game writes the present version, and reads every version from the oldest on.
inline constexpr std::uint32_t save_version = 2;
inline constexpr std::uint32_t oldest_save_version = 1;

/// A spawned object's id is this plus its serial number, which starts at one.
inline constexpr std::uint64_t spawned_id_base = 0x5350'0000'0000'0000;
inline constexpr std::uint64_t most_serials = std::uint64_t{1} << 48U;

struct alignas(8) SaveHeader {
  std::uint32_t magic = save_magic;
  std::uint32_t version = save_version;
  std::uint64_t checksum = 0;     ///< Of all that follows it.
  std::uint64_t size = 0;         ///< Of the whole save.
  Id level;                       ///< The hash of the name of the level that was being played.
  Id checkpoint;                  ///< Zero unless it is a checkpoint save.
  std::uint64_t spawn_count = 0;  ///< The last serial number that was given out.
};

static_assert(sizeof(SaveHeader) == 48);

/// A reader skips kinds that it does not know.
enum class ItemKind : std::uint8_t {
  game_bytes = 1,
  layer,
  baked_object,
  spawned_object,
  world,
  removed_copies,
  overlays,  ///< The game has had overlays. It holds a byte of 1.
};

struct Placement {
  Position position;
  Quat rotation;

  bool operator==(const Placement&) const = default;

  /// Whether the position is finite, and the rotation has about unit length.
  bool is_valid() const { return is_within(std::numeric_limits<double>::max()); }

  /// Like `is_valid`, with so much to spare that no child's position can overflow.
  bool is_within_reach() const { return is_within(1e15); }

  bool is_within(double limit) const {
    const auto& [x, y, z, w] = rotation;
    return std::abs(position.x) <= limit && std::abs(position.y) <= limit &&
           std::abs(position.z) <= limit && std::abs(x * x + y * y + z * z + w * w - 1) < 0.01F;
  }
};

/// What has happened to an object, besides changes to its fields.
namespace happened {
inline constexpr std::uint8_t destroyed = 1;
inline constexpr std::uint8_t woken = 2;
inline constexpr std::uint8_t moved = 4;
inline constexpr std::uint8_t put_to_sleep = 8;
}  // namespace happened

/// How an object that has moved or been spawned is tied to its parent and to its place.
namespace tied {
inline constexpr std::uint8_t adopted = 1;   ///< The game has given it its parent.
inline constexpr std::uint8_t orphaned = 2;  ///< It has left the parent that it was made with.
inline constexpr std::uint8_t keeps_loaded = 4;
/// Any child that a spawned object lacks was destroyed. Format version 1 does not list those.
inline constexpr std::uint8_t is_complete = 8;
inline constexpr std::uint8_t is_abroad = 16;  ///< Its prefab is another level's.
}  // namespace tied

/// How a spawned object came about.
struct Origin {
  Id prefab;
  Id member;  ///< The object's id in the prefab. The root has the prefab's own id.
};

/// One leaf that differs from the bake.
struct SavedField {
  bool is_in_component = false;
  /// The hashes of the names that lead to the leaf. The component's comes first if there is one,
  /// and then the fields', outermost first.
  Bytes path;
  Datum value;

  std::size_t path_size() const { return path.size() / 8; }
  std::uint64_t name_at(std::size_t index) const { return load<std::uint64_t>(&path[8 * index]); }

  static SavedField read(ByteReader& reader);

  /// The caller writes the value after this.
  static void write_path(bool is_in_component, std::span<const std::uint64_t> path,
                         ByteWriter& writer);
};

struct SavedObject {
  Id id;
  bool is_fingerprint = false;  ///< `id` is the object's fingerprint.
  Origin origin;                ///< This is zero for a baked object.
  /// The level that it stands in. This is zero for a baked object that has not moved, or whose save
  /// is of format version 1.
  Id level;
  /// For a spawned or adopted object, this is its parent. For any other, it is the nearest ancestor
  /// that had moved too.
  Id carrier;
  Id spawned_with;  ///< The root of the prefab's instance that a spawned object was made in.
  std::uint8_t happenings = 0;
  std::uint8_t ties = 0;
  Placement placement;  ///< This is set only if the object has moved.
  float reach = 0;      ///< How far the object and its descendants reach from its position.
  Bytes fields;         ///< SavedFields, one after another.

  static SavedObject read(ByteReader& reader, ItemKind kind);

  /// More fields may be written after this.
  void write(ByteWriter& writer) const;

  /// Calls `visit(const SavedField&, Bytes as_written)` for each saved field.
  template <class Visit>
  void for_each_field(Visit visit) const {
    for (ByteReader reader(fields); reader.has_more();) {
      const Bytes start = reader.rest();
      const SavedField field = SavedField::read(reader);
      visit(field, reader.since(start));
    }
  }
};

struct SavedLayer {
  static constexpr std::size_t size = 2 * sizeof(Id) + 1;

  Id level;
  Id layer;
  bool is_on = false;

  static SavedLayer read(ByteReader& reader);
  void write(ByteWriter& writer) const;
};

/// A view of a save's bytes, which may have any alignment.
class SaveFile {
 public:
  enum class Fault { none, not_a_save, newer_format, too_short, damaged };

  /// Checks every byte. Unless `fault()` is `none`, the save has no items.
  explicit SaveFile(Bytes bytes);

  Fault fault() const { return fault_; }
  const SaveHeader& header() const { return header_; }
  Bytes game_bytes() const { return find_item(ItemKind::game_bytes); }

  /// The name of the save's world. It is empty in format version 1.
  std::string_view world() const { return text_of(find_item(ItemKind::world)); }

  /// Whether what a bake does not know may be an overlay's, which a player can put back.
  bool has_had_overlays() const { return !find_item(ItemKind::overlays).empty(); }

  template <class Visit>
  void for_each_object(Visit visit) const {
    for_each_item([&](ItemKind kind, ByteReader& reader) {
      if (kind == ItemKind::baked_object || kind == ItemKind::spawned_object) {
        visit(SavedObject::read(reader, kind));
      }
    });
  }

  template <class Visit>
  void for_each_layer(Visit visit) const {
    for_each_item([&](ItemKind kind, ByteReader& reader) {
      if (kind == ItemKind::layer) {
        visit(SavedLayer::read(reader));
      }
    });
  }

  /// Calls `visit(const SavedCopies&, Bytes as_written)`.
  template <class Visit>
  void for_each_group(Visit visit) const {
    for_each_item([&](ItemKind kind, ByteReader& reader) {
      if (const Bytes as_written = reader.rest(); kind == ItemKind::removed_copies) {
        visit(SavedCopies::read(reader), as_written);
      }
    });
  }

  /// Writes the size and the checksum into the header of a finished save.
  static void seal(std::span<std::byte> bytes);

 private:
  /// Returns false if an item, or a visitor's reading of an item, runs past its end.
  template <class Visit>
  bool for_each_item(Visit visit) const {
    ByteReader reader(items_);
    bool is_valid = true;
    while (is_valid && reader.has_more()) {
      const auto kind = reader.plain<ItemKind>();
      ByteReader item(reader.bytes(reader.number()));
      visit(kind, item);
      is_valid = item.ok();
    }
    return is_valid && reader.ok();
  }

  Fault check(Bytes bytes);
  Bytes find_item(ItemKind wanted) const;

  SaveHeader header_;
  Bytes items_;
  Fault fault_;
};

/// Writes an item whose bytes are those that `write(ByteWriter&)` writes. `write` is called twice,
/// first to measure.
template <class Write>
void write_item(ByteWriter& writer, ItemKind kind, Write write) {
  ByteWriter counter;
  write(counter);
  writer.plain(kind);
  writer.number(counter.size());
  write(writer);
}

}  // namespace worldbake::detail
