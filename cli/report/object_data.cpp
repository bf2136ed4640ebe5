#include "cli/report/object_data.hpp"

#include <algorithm>
#include <cmath>

#include "cli/report/directory_data.hpp"
#include "cli/report/landscape_data.hpp"

namespace worldbake::cli {
namespace {

/// Rounds a number to the precision that positions are promised to have, which keeps it short in
/// JSON.
double rounded(double number) {
  return std::isfinite(number) ? std::round(number * 1000) / 1000 : 0;
}

}  // namespace

ObjectData::ObjectData(BakedFolder& folder, const BakedLevel& level, const std::string& block_name)
    : folder_(folder),
      level_(level),
      ground_(detail::ground_axes(folder.manifest().world.up_axis)),
      type_names_(type_names(folder.manifest().schema)),
      values_(folder, level, block_name) {
  for (const auto table : {level.directory.chunks, level.directory.prefabs}) {
    for (const detail::ChunkRecord& chunk : table) {
      add_chunk(chunk);
    }
  }
}

void ObjectData::add_chunk(const detail::ChunkRecord& record) {
  const BakedChunk chunk = folder_.load(level_, record);
  for (const Buffer& page : chunk.pages) {
    sizes_.add(page.page(), type_names_);
  }
  values_.add(chunk);
  outline_numbers_.clear();
  for (const Object& object : chunk.objects) {
    add_outline(object);
    add_point(object, chunk.names);
  }
  chunk_ends_.push_back(ids_.size());
}

void ObjectData::add_outline(const Object& object) {
  const std::optional<OutlineKey> key = outline_key_of(object, ground_);
  if (!key) {
    return;
  }
  const auto [number, is_new] = outline_numbers_.emplace(*key, outlines_.size());
  if (is_new) {
    Outline outline = outline_of(object, ground_);
    std::ranges::transform(outline.corners, outline.corners.begin(), rounded);
    outlines_.push_back({std::move(outline), {}});
  }
  outlines_[number->second].objects.push_back(ids_.size());
}

void ObjectData::add_point(const Object& object, const Names& names) {
  tiles_.add(object, ids_.size());
  const auto [type, is_new] = type_numbers_.emplace(object.type_name(), types_.size());
  if (is_new) {
    types_.emplace_back(type->first);
  }
  type_column_.push_back(type->second);
  ids_.push_back(object.id() ? names.bare_text_of(object.id()) : "");
  const Position position = object.position();
  positions_[0].push_back(rounded(position.x));
  positions_[1].push_back(rounded(position.y));
  positions_[2].push_back(rounded(position.z));
  const Vec3 scale = object.scale();
  radii_.push_back(rounded(object.radius() *
                           std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)})));
}

void ObjectData::write_columns(JsonWriter& json) const {
  values_.write_block_names(json.key("objects").begin_object());
  json.key("ids").texts(ids_).key("type_names").texts(types_);
  write_numbers(json.key("chunk_ends"), chunk_ends_);
  write_numbers(json.key("types"), type_column_);
  write_numbers(json.key("radii"), radii_);
  json.key("positions").begin_array();
  for (const std::vector<double>& axis : positions_) {
    write_numbers(json, axis);
  }
  json.end_array().end_object();
}

void ObjectData::write(JsonWriter& json, Swatches& swatches) const {
  write_columns(json);
  json.key("outlines").begin_array();
  for (const auto& [outline, objects] : outlines_) {
    if (!outline.corners.empty()) {
      write_numbers(json.begin_object().key("objects"), objects);
      json.key("closed").boolean(outline.is_closed).key("is_map").boolean(outline.is_map);
      write_numbers(json.key("corners"), outline.corners);
      json.end_object();
    }
  }
  json.end_array();
  values_.write_uses(json);
  sizes_.table().write_json(json);
  tiles_.write(json, level_, swatches);
  write_landscape(json, folder_, level_);
}

}  // namespace worldbake::cli
