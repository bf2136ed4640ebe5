#include "cli/baked/resource_details.hpp"

#include <map>

#include "formats/resources/animation_records.hpp"
#include "formats/resources/material_records.hpp"
#include "formats/resources/sound_records.hpp"
#include "worldbake/worldbake.hpp"

namespace worldbake::cli {
namespace {

void write_floats(JsonWriter& json, std::string_view key, std::initializer_list<float> numbers) {
  json.key(key).begin_array();
  for (const float number : numbers) {
    json.number(number);
  }
  json.end_array();
}

template <class Words, class Choice>
void write_choice(JsonWriter& json, std::string_view key, const Words& words, Choice choice) {
  json.key(key).text(words[static_cast<std::size_t>(choice)]);
}

void write_slot(JsonWriter& json, const TextureSlot& slot, const Names& names) {
  json.key(slot.name).begin_object().key("texture").text(names.text_of(slot.texture.id));
  json.key("uv_set").number(std::uint64_t{slot.uv_set}).key("scale").number(slot.scale);
  write_choice(json, "wrap_u", detail::wrap_names, slot.sampler.wrap_u);
  write_choice(json, "wrap_v", detail::wrap_names, slot.sampler.wrap_v);
  write_choice(json, "magnify", detail::filter_names, slot.sampler.magnify);
  write_choice(json, "minify", detail::filter_names, slot.sampler.minify);
  write_choice(json, "between_mips", detail::filter_names, slot.sampler.between_mips);
  const auto& [u, v, offset] = slot.transform;
  write_floats(json, "u", {u.x, u.y});
  write_floats(json, "v", {v.x, v.y});
  write_floats(json, "offset", {offset.x, offset.y});
  json.end_object();
}

void write_details(JsonWriter& json, const Material& material, const Names& names) {
  const MaterialFactors factors = material.factors();
  const auto [red, green, blue, alpha] = factors.base_color;
  write_floats(json, "base_color", {red, green, blue, alpha});
  json.key("metallic").number(factors.metallic).key("roughness").number(factors.roughness);
  write_floats(json, "emissive", {factors.emissive.x, factors.emissive.y, factors.emissive.z});
  json.key("emissive_strength").number(factors.emissive_strength);
  json.key("alpha_cutoff").number(factors.alpha_cutoff);
  json.key("double_sided").boolean(factors.is_double_sided).key("unlit").boolean(factors.is_unlit);
  json.key("slots").begin_object();
  for (std::size_t place = 0; place < material.slot_count(); ++place) {
    write_slot(json, material.slot(place), names);
  }
  json.end_object().key("extras").text(material.extras());
  json.key("extensions").text(material.extensions());
}

void write_details(JsonWriter& json, const Mesh& mesh, const Names& names) {
  json.key("materials").begin_array();
  for (std::size_t place = 0; place < mesh.submesh_count(); ++place) {
    const Id material = mesh.submesh(place).material_resource.id;
    material ? json.text(names.text_of(material)) : json.null();
  }
  json.end_array().key("morph_targets").begin_array();
  for (std::size_t place = 0; place < mesh.morph_target_count(); ++place) {
    json.text(mesh.morph_target(place).name);
  }
  json.end_array().key("lods").begin_array();
  for (std::size_t level = 1; level < mesh.lod_count(); ++level) {
    json.begin_object().key("triangles").number(std::uint64_t{mesh.lod(level).index_count / 3});
    json.key("error").number(mesh.lod(level).error).end_object();
  }
  json.end_array();
}

void write_details(JsonWriter& json, const Skeleton& skeleton) {
  json.key("node_names").begin_array();
  for (std::size_t place = 0; place < skeleton.node_count(); ++place) {
    json.text(skeleton.node(place).name);
  }
  json.end_array();
}

void write_details(JsonWriter& json, const Animation& animation) {
  std::map<TrackProperty, std::vector<std::string>> targets;
  for (std::size_t place = 0; place < animation.track_count(); ++place) {
    const Track track = animation.track(place);
    targets[track.property].emplace_back(track.target);
  }
  json.key("targets").begin_object();
  for (const auto& [property, all] : targets) {
    json.key(detail::track_property_names[static_cast<std::size_t>(property)]).texts(all);
  }
  json.end_object();
}

void write_details(JsonWriter& json, const Sound& sound) {
  json.key("loops").begin_array();
  for (const auto& [start, end, play_count, direction] : sound.loops()) {
    json.begin_object().key("start").number(start).key("end").number(end);
    json.key("play_count").number(std::uint64_t{play_count});
    json.key("direction").text(detail::loop_direction_names[static_cast<std::size_t>(direction)]);
    json.end_object();
  }
  json.end_array();
}

}  // namespace

void write_resource_details(JsonWriter& json, const Resource& resource, const Names& names) {
  switch (resource.kind) {
    case ResourceKind::mesh:
      return write_details(json, *Mesh::view(resource), names);
    case ResourceKind::material:
      return write_details(json, *Material::view(resource), names);
    case ResourceKind::skeleton:
      return write_details(json, *Skeleton::view(resource));
    case ResourceKind::animation:
      return write_details(json, *Animation::view(resource));
    case ResourceKind::sound:
      return write_details(json, *Sound::view(resource));
    case ResourceKind::raw:
    case ResourceKind::texture:
      break;
  }
}

}  // namespace worldbake::cli
