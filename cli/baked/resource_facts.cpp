#include "cli/baked/resource_facts.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/text/text_decoding.hpp"
#include "formats/resources/material_records.hpp"
#include "formats/resources/mesh_records.hpp"
#include "formats/resources/sound_records.hpp"
#include "formats/resources/texture_records.hpp"
#include "worldbake/worldbake.hpp"

namespace worldbake::cli {
namespace {

using baker::counted;

template <class Names, class Format>
std::string name_in(const Names& names, Format format) {
  return std::string(names[static_cast<std::size_t>(format)]);
}

ResourceFacts describe_view(const Texture& texture) {
  const std::string format = name_in(detail::texture_format_names, texture.format());
  return {{{"format", format},
           {"width", std::uint64_t{texture.width()}},
           {"height", std::uint64_t{texture.height()}},
           {"mips", std::uint64_t{texture.mip_count()}},
           {"srgb", texture.is_srgb()},
           {"premultiplied", texture.is_premultiplied()}},
          fmt::format("{}x{} {}{}", texture.width(), texture.height(), format,
                      texture.mip_count() > 1 ? ", " + counted(texture.mip_count(), "mip") : "")};
}

/// Gives `, 3 joints`, or nothing for none.
std::string unless_none(std::size_t count, std::string_view noun) {
  return count != 0 ? ", " + counted(count, noun) : "";
}

/// Gives `'Walk', `, or nothing for no name.
std::string unless_unnamed(std::string_view name) {
  return name.empty() ? "" : baker::quote(baker::valid_utf8(name)) + ", ";
}

ResourceFacts describe_view(const Mesh& mesh) {
  const std::uint64_t triangles = mesh.index_count() / 3;
  ResourceFacts facts{
      {{"format", name_in(detail::index_format_names, mesh.index_format())},
       {"vertices", std::uint64_t{mesh.vertex_count()}},
       {"triangles", triangles},
       {"submeshes", std::uint64_t{mesh.submesh_count()}},
       {"joints", std::uint64_t{mesh.joint_count()}},
       {"quantized", mesh.is_quantized()}},
      fmt::format("{} {}vertices, {}, {} submesh{}{}{}{}", counted(mesh.vertex_count(), ""),
                  mesh.is_quantized() ? "quantised " : "", counted(triangles, "triangle"),
                  counted(mesh.submesh_count(), ""), mesh.submesh_count() == 1 ? "" : "es",
                  unless_none(mesh.joint_count(), "joint"),
                  unless_none(mesh.morph_target_count(), "morph target"),
                  unless_none(mesh.lod_count() - 1, "simpler level"))};
  for (std::size_t place = 0; place < mesh.submesh_count(); ++place) {
    if (const Id material = mesh.submesh(place).material_resource.id) {
      facts.needs.emplace_back(material, ResourceKind::material);
    }
  }
  return facts;
}

ResourceFacts describe_view(const Material& material) {
  const std::string mode = name_in(detail::alpha_mode_names, material.factors().alpha_mode);
  ResourceFacts facts{
      {{"source_name", std::string(material.name())}, {"alpha_mode", mode}},
      unless_unnamed(material.name()) + mode + unless_none(material.slot_count(), "texture")};
  for (std::size_t place = 0; place < material.slot_count(); ++place) {
    facts.needs.emplace_back(material.slot(place).texture.id, ResourceKind::texture);
  }
  return facts;
}

ResourceFacts describe_view(const Skeleton& skeleton) {
  return {{{"source_name", std::string(skeleton.name())},
           {"nodes", std::uint64_t{skeleton.node_count()}},
           {"joints", std::uint64_t{skeleton.joint_count()}}},
          unless_unnamed(skeleton.name()) + counted(skeleton.node_count(), "node") +
              unless_none(skeleton.joint_count(), "joint")};
}

ResourceFacts describe_view(const Animation& animation) {
  return {{{"source_name", std::string(animation.name())},
           {"seconds", double{animation.duration()}},
           {"tracks", std::uint64_t{animation.track_count()}}},
          fmt::format("{}{:.2f} s, {}", unless_unnamed(animation.name()), animation.duration(),
                      counted(animation.track_count(), "track"))};
}

ResourceFacts describe_view(const Sound& sound) {
  const std::string format = name_in(detail::sound_format_names, sound.format());
  return {{{"format", format},
           {"sample_rate", std::uint64_t{sound.sample_rate()}},
           {"channels", std::uint64_t{sound.channel_count()}},
           {"speakers", std::uint64_t{sound.speakers()}},
           {"frames", sound.frame_count()},
           {"seconds", sound.seconds()}},
          fmt::format("{:.2f} s {}, {} Hz, {}{}", sound.seconds(), format, sound.sample_rate(),
                      counted(sound.channel_count(), "channel"),
                      unless_none(sound.loops().size(), "loop"))};
}

}  // namespace

Cell ResourceFacts::find(std::string_view key) const {
  const auto found = std::ranges::find(values, key, &std::pair<std::string, Cell>::first);
  return found != values.end() ? found->second : Cell();
}

Result<ResourceFacts> facts_of(const Resource& resource) {
  const auto facts_in = [](const auto& view) {
    return view ? Result<ResourceFacts>(describe_view(*view)) : view.status();
  };
  switch (resource.kind) {
    case ResourceKind::texture:
      return facts_in(Texture::view(resource));
    case ResourceKind::mesh:
      return facts_in(Mesh::view(resource));
    case ResourceKind::sound:
      return facts_in(Sound::view(resource));
    case ResourceKind::material:
      return facts_in(Material::view(resource));
    case ResourceKind::skeleton:
      return facts_in(Skeleton::view(resource));
    case ResourceKind::animation:
      return facts_in(Animation::view(resource));
    case ResourceKind::raw:
      break;
  }
  return ResourceFacts();
}

ResourceFacts checked_facts_of(const Resource& resource, FileReader& reader,
                               const detail::FileName& file) {
  const Result<ResourceFacts> facts = facts_of(resource);
  reader.require(Status(facts.status().code(), file.view()));
  return *facts;
}

ResourceFacts read_resource_facts(FileReader& reader, const detail::FileName& file,
                                  const detail::ResourceRecord& resource) {
  return checked_facts_of({resource.kind, reader.blob(file, resource.blob).bytes()}, reader, file);
}

ResourceFacts read_resource_facts(FileReader& reader, const detail::ResourceRecord& resource) {
  return resource.kind == ResourceKind::raw
             ? ResourceFacts()
             : read_resource_facts(reader, {detail::FileKind::resources, resource.file}, resource);
}

}  // namespace worldbake::cli
