#include "cli/baked/landscape.hpp"

#include <algorithm>
#include <map>

#include "formats/hashing/hash.hpp"
#include "runtime-loader/landscape/fields.hpp"
#include "worldbake/worldbake.hpp"

namespace worldbake::cli {
namespace {

namespace landscape_type = detail::landscape_type;
using Source = LandscapePiece::Source;

detail::Box box_at(const Position& place) {
  return {{place.x, place.y, place.z}, {place.x, place.y, place.z}};
}

void widen(detail::Box& box, const detail::Box& other) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    box.min[axis] = std::min(box.min[axis], other.min[axis]);
    box.max[axis] = std::max(box.max[axis], other.max[axis]);
  }
}

LandscapePiece describe_patch(const Terrain& patch) {
  const std::span<const std::uint16_t> samples = patch.samples();
  const auto [least, most] = std::minmax_element(samples.begin(), samples.end());
  LandscapePiece piece{Source::terrain, patch.name(), {}, box_at(patch.position_of(0, 0))};
  for (const auto sample : {least, most, samples.end() - 1}) {
    const auto index = static_cast<std::size_t>(sample - samples.begin());
    widen(piece.bounds,
          box_at(patch.position_of(index % patch.columns(), index / patch.columns())));
  }
  return piece;
}

void add_copies(const Object& object, LandscapePiece& piece) {
  const detail::PackedCopies& copies = piece.copies.emplace(bulk_of(object["copies"])->data());
  for (std::size_t index = 0; index < copies.header().count; ++index) {
    widen(piece.bounds, box_at(copies.position(index)));
  }
}

}  // namespace

std::optional<detail::Bytes> bulk_of(const Value& value) {
  const std::string_view type = value.kind() == Kind::structure ? value.type_name() : "";
  if (type == landscape_type::heights) {
    return std::as_bytes(detail::numbers_in<std::uint16_t>(value["samples"], Kind::u16));
  }
  if (type == landscape_type::copies) {
    return std::as_bytes(detail::numbers_in<std::uint8_t>(value["bytes"], Kind::u8));
  }
  return std::nullopt;
}

const char* name_of(LandscapePiece::Source source) {
  constexpr const char* names[] = {"terrain", "scatter", "instances", "stand-in"};
  return names[static_cast<std::size_t>(source)];
}

std::optional<LandscapePiece> piece_of(const Object& object, const FileReader& reader,
                                       const detail::FileName& file) {
  const std::string_view type = object.type_name();
  if (type == landscape_type::terrain) {
    const Result<Terrain> patch = Terrain::view(object);
    reader.expect(patch.ok(), file);
    return describe_patch(*patch);
  }
  LandscapePiece piece{Source::stand_in, {}, {}, box_at(object.position())};
  if (type == landscape_type::instances || type == landscape_type::stand_in_instances) {
    reader.expect(Instances::view(object).ok() && bulk_of(object["copies"]), file);
    add_copies(object, piece);
  } else if (type != landscape_type::stand_in) {
    return std::nullopt;
  }
  if (type == landscape_type::instances) {
    piece.source = piece.copies->header().is_listed != 0 ? Source::instances : Source::scatter;
  }
  piece.name = detail::text_in(object[piece.source == Source::stand_in ? "layer" : "name"]);
  return piece;
}

std::vector<LandscapeEntry> list_landscape(BakedFolder& folder, const BakedLevel& level) {
  if (folder.manifest().schema.find(detail::hash(landscape_type::terrain)) == detail::no_index) {
    return {};
  }
  std::map<std::pair<Source, std::string>, LandscapeEntry> by_name;
  for (const detail::ChunkRecord& record : level.directory.chunks) {
    const BakedChunk chunk = folder.load(level, record);
    for (const Object& object : chunk.objects) {
      const std::optional piece = piece_of(object, folder.reader(), level.file_of(record));
      if (!piece) {
        continue;
      }
      const LandscapeEntry first{piece->source,
                                 std::string(piece->name),
                                 {},
                                 0,
                                 std::string(detail::text_in(object["prefab"])),
                                 piece->bounds};
      LandscapeEntry& entry = by_name.try_emplace({first.source, first.name}, first).first->second;
      if (entry.chunks.empty() || entry.chunks.back() != &record) {
        entry.chunks.push_back(&record);
      }
      entry.copy_count += piece->copy_count();
      widen(entry.bounds, piece->bounds);
    }
  }
  std::vector<LandscapeEntry> entries;
  entries.reserve(by_name.size());
  for (auto& [name, entry] : by_name) {
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::vector<std::string_view> stood_in_for_by(const detail::LayerRecord& layer,
                                              const detail::Directory& directory) {
  std::vector<std::string_view> names;
  for (const detail::LayerRecord& other : directory.layers) {
    if (other.stand_in_ratio != 0 && &directory.layers[other.stand_in] == &layer) {
      names.push_back(other.name.of(directory.text));
    }
  }
  return names;
}

std::vector<detail::CellPlace> stand_ins_over(detail::CellPlace place,
                                              const detail::Directory& directory) {
  std::vector<detail::CellPlace> places;
  while (places.size() < detail::most_stand_ins) {
    place = stand_in_over(directory, place);
    if (place.layer == detail::no_index) {
      break;
    }
    places.push_back(place);
  }
  return places;
}

}  // namespace worldbake::cli
