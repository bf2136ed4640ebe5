#include "formats/saves/save_file.hpp"

#include <algorithm>

#include "formats/hashing/hash.hpp"

namespace worldbake::detail {
namespace {

constexpr std::size_t hashed_from = offsetof(SaveHeader, size);
constexpr std::uint8_t component_bit = 0x80;

/// These bits share a byte with an object's happenings.
constexpr std::uint8_t fingerprint_bit = 0x40;
constexpr std::uint8_t ties_bit = 0x80;

bool is_valid_object(const SavedObject& object, ItemKind kind, const SaveHeader& header) {
  ByteReader fields(object.fields);
  while (fields.has_more()) {
    SavedField::read(fields);
  }
  const bool has_spawned_id = object.id.value - spawned_id_base - 1 < header.spawn_count;
  const bool is_spawned = kind == ItemKind::spawned_object;
  return fields.ok() && object.placement.is_valid() && object.reach >= 0 && object.id &&
         has_spawned_id == is_spawned &&
         (!is_spawned || (object.origin.prefab && object.origin.member));
}

bool is_valid_item(ItemKind kind, ByteReader& reader, const SaveHeader& header) {
  switch (kind) {
    case ItemKind::layer:
      SavedLayer::read(reader);
      break;
    case ItemKind::baked_object:
    case ItemKind::spawned_object:
      return is_valid_object(SavedObject::read(reader, kind), kind, header);
    case ItemKind::removed_copies:
      return SavedCopies::read(reader).for_each([](std::uint64_t /*number*/) {});
    case ItemKind::game_bytes:
    case ItemKind::world:
    case ItemKind::overlays:
      break;
  }
  return true;
}

}  // namespace

SavedField SavedField::read(ByteReader& reader) {
  const auto head = reader.plain<std::uint8_t>();
  const bool is_in_component = (head & component_bit) != 0;
  const unsigned path_size = head & (component_bit - 1U);
  if (path_size < (is_in_component ? 2U : 1U)) {
    reader.fail();
  }
  return {is_in_component, reader.bytes(8 * path_size), Datum::read(reader)};
}

void SavedField::write_path(bool is_in_component, std::span<const std::uint64_t> path,
                            ByteWriter& writer) {
  writer.plain(static_cast<std::uint8_t>(path.size() | (is_in_component ? component_bit : 0U)));
  writer.bytes(std::as_bytes(path));
}

SavedObject SavedObject::read(ByteReader& reader, ItemKind kind) {
  SavedObject object;
  object.id = reader.plain<Id>();
  const bool is_spawned = kind == ItemKind::spawned_object;
  if (is_spawned) {
    object.origin = reader.plain<Origin>();
    object.level = reader.plain<Id>();
    object.carrier = reader.plain<Id>();
    object.ties = tied::is_complete;
  }
  const auto bits = reader.plain<std::uint8_t>();
  object.happenings = bits & (fingerprint_bit - 1U);
  object.is_fingerprint = (bits & fingerprint_bit) != 0;
  if ((bits & happened::moved) != 0) {
    object.placement = reader.plain<Placement>();
  }
  if ((bits & ties_bit) != 0) {
    if (is_spawned) {
      object.spawned_with = reader.plain<Id>();
    } else {
      object.level = reader.plain<Id>();
      object.carrier = reader.plain<Id>();
    }
    object.reach = reader.plain<float>();
    object.ties = reader.plain<std::uint8_t>();
  }
  object.fields = reader.rest();
  return object;
}

void SavedObject::write(ByteWriter& writer) const {
  static_assert(sizeof(Origin) == 16 && sizeof(Placement) == 40);
  writer.plain(id);
  if (origin.prefab) {
    writer.plain(origin);
    writer.plain(level);
    writer.plain(carrier);
  }
  writer.plain(static_cast<std::uint8_t>(happenings | (is_fingerprint ? fingerprint_bit : 0U) |
                                         (level ? ties_bit : 0U)));
  if ((happenings & happened::moved) != 0) {
    writer.plain(placement);
  }
  if (level) {
    if (origin.prefab) {
      writer.plain(spawned_with);
    } else {
      writer.plain(level);
      writer.plain(carrier);
    }
    writer.plain(reach);
    writer.plain(ties);
  }
  writer.bytes(fields);
}

SavedLayer SavedLayer::read(ByteReader& reader) {
  return {reader.plain<Id>(), reader.plain<Id>(), reader.plain<std::uint8_t>() != 0};
}

void SavedLayer::write(ByteWriter& writer) const {
  writer.plain(level);
  writer.plain(layer);
  writer.plain(is_on);
}

SaveFile::SaveFile(Bytes bytes) : fault_(check(bytes)) {
  if (fault_ != Fault::none) {
    items_ = {};
  }
}

SaveFile::Fault SaveFile::check(Bytes bytes) {
  const Bytes magic = std::as_bytes(std::span(&save_magic, 1));
  const std::size_t common = std::min(bytes.size(), magic.size());
  if (!std::ranges::equal(bytes.first(common), magic.first(common))) {
    return Fault::not_a_save;
  }
  if (bytes.size() >= 8 && load<std::uint32_t>(&bytes[4]) > save_version) {
    return Fault::newer_format;
  }
  if (bytes.size() < sizeof(SaveHeader)) {
    return Fault::too_short;
  }
  header_ = load<SaveHeader>(bytes.data());
  if (header_.size > bytes.size()) {
    return Fault::too_short;
  }
  // A platform's storage may hand back more than was written, so what follows a save is ignored.
  bytes = bytes.first(static_cast<std::size_t>(header_.size));
  if (header_.version < oldest_save_version || bytes.size() < sizeof(SaveHeader) ||
      header_.checksum != hash(bytes.subspan(hashed_from)) || header_.spawn_count > most_serials) {
    return Fault::damaged;
  }
  items_ = bytes.subspan(sizeof(SaveHeader));
  const bool is_valid = for_each_item([&](ItemKind kind, ByteReader& reader) {
    if (!is_valid_item(kind, reader, header_)) {
      reader.fail();
    }
  });
  return is_valid ? Fault::none : Fault::damaged;
}

Bytes SaveFile::find_item(ItemKind wanted) const {
  Bytes found;
  for_each_item([&](ItemKind kind, const ByteReader& reader) {
    found = kind == wanted ? reader.rest() : found;
  });
  return found;
}

void SaveFile::seal(std::span<std::byte> bytes) {
  store<std::uint64_t>(&bytes[offsetof(SaveHeader, size)], bytes.size());
  store(&bytes[offsetof(SaveHeader, checksum)], hash(bytes.subspan(hashed_from)));
}

}  // namespace worldbake::detail
