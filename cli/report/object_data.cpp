#include "cli/report/object_data.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "cli/baked/object_json.hpp"
#include "cli/report/directory_data.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::cli {
namespace {

/// As exact as a position is promised to be, and short in JSON.
double rounded(double number) {
  return std::isfinite(number) ? std::round(number * 1000) / 1000 : 0;
}

std::string_view kind_of(const Link& link) {
  if (link.kind == Kind::resource) {
    return detail::name_of(link.resource_kind);
  }
  return link.kind == Kind::prefab ? "prefab" : "ref";
}

}  // namespace

ObjectData::ObjectData(BakedFolder& folder, const BakedLevel& level, std::string block_name)
    : folder_(folder),
      level_(level),
      ground_(detail::ground_axes(folder.manifest().world.up_axis)),
      finder_(folder),
      type_names_(type_names(folder.manifest().schema)),
      block_name_(std::move(block_name)) {
  for (const auto table : {level.directory.chunks, level.directory.prefabs}) {
    for (const detail::ChunkRecord& chunk : table) {
      add_chunk(chunk);
    }
  }
  end_block();
}

void ObjectData::add_chunk(const detail::ChunkRecord& record) {
  const BakedChunk chunk = folder_.load(level_, record);
  for (const Buffer& page : chunk.pages) {
    sizes_.add(page.page(), type_names_);
  }
  add_uses(chunk);
  for (const Object& object : chunk.objects) {
    if (!block_) {
      block_.emplace().json().begin_array(JsonWriter::Layout::lines);
    }
    ObjectJson(block_->json(), level_, record, chunk.names).write(object);
    add_point(object, chunk.names);
    if (ids_.size() % block_objects == 0) {
      end_block();
    }
  }
  chunk_ends_.push_back(ids_.size());
}

void ObjectData::add_point(const Object& object, const Names& names) {
  if (Outline outline = outline_of(object, ground_); !outline.corners.empty()) {
    std::ranges::transform(outline.corners, outline.corners.begin(), rounded);
    outlines_.emplace(ids_.size(), std::move(outline));
  }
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

void ObjectData::add_uses(const BakedChunk& chunk) {
  std::set<std::pair<std::string_view, Id>> seen;
  for (const Link& link : finder_.links_of(chunk)) {
    if ((link.kind != Kind::ref || link.is_hard) &&
        seen.emplace(kind_of(link), link.target).second) {
      const Names& names = link.kind == Kind::prefab ? level_.bare_names : chunk.names;
      uses_.push_back({ids_.size() + link.owner_index,
                       fmt::format("{}.{}", link.field_type, link.field), kind_of(link),
                       names.text_of(link.target)});
    }
  }
}

void ObjectData::end_block() {
  if (block_) {
    block_->json().end_array();
    blocks_ +=
        block_->element(fmt::format("{}-{}", block_name_, (ids_.size() - 1) / block_objects));
    block_.reset();
  }
}

void ObjectData::write_columns(JsonWriter& json) const {
  json.key("objects").begin_object().key("blocks").text(block_name_);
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
  for (const auto& [object, outline] : outlines_) {
    json.begin_object().key("object").number(object).key("closed").boolean(outline.is_closed);
    json.key("is_map").boolean(outline.is_map);
    write_numbers(json.key("corners"), outline.corners);
    json.end_object();
  }
  json.end_array().key("uses").begin_array();
  for (const Use& use : uses_) {
    json.begin_object().key("object").number(use.object).key("field").text(use.field);
    json.key("kind").text(use.kind).key("target").text(use.target).end_object();
  }
  json.end_array();
  sizes_.table().write_json(json);
  tiles_.write(json, level_, swatches);
}

}  // namespace worldbake::cli
