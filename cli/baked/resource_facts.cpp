#include "cli/baked/resource_facts.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "baker/base/diagnostics/wording.hpp"
#include "formats/resources/mesh_records.hpp"
#include "formats/resources/sound_records.hpp"
#include "formats/resources/texture_records.hpp"
#include "worldbake/mesh.hpp"
#include "worldbake/sound.hpp"
#include "worldbake/texture.hpp"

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

ResourceFacts describe_view(const Mesh& mesh) {
  const std::uint64_t triangles = mesh.index_count() / 3;
  return {{{"format", name_in(detail::index_format_names, mesh.index_format())},
           {"vertices", std::uint64_t{mesh.vertex_count()}},
           {"triangles", triangles},
           {"submeshes", std::uint64_t{mesh.submesh_count()}}},
          fmt::format("{} vertices, {}, {} submesh{}", counted(mesh.vertex_count(), ""),
                      counted(triangles, "triangle"), counted(mesh.submesh_count(), ""),
                      mesh.submesh_count() == 1 ? "" : "es")};
}

ResourceFacts describe_view(const Sound& sound) {
  const std::string format = name_in(detail::sound_format_names, sound.format());
  return {{{"format", format},
           {"sample_rate", std::uint64_t{sound.sample_rate()}},
           {"channels", std::uint64_t{sound.channel_count()}},
           {"frames", sound.frame_count()},
           {"seconds", sound.seconds()}},
          fmt::format("{:.2f} s {}, {} Hz, {}", sound.seconds(), format, sound.sample_rate(),
                      counted(sound.channel_count(), "channel"))};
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
    case ResourceKind::raw:
      break;
  }
  return ResourceFacts();
}

ResourceFacts read_resource_facts(FileReader& reader, const detail::FileName& file,
                                  const detail::ResourceRecord& resource) {
  const Buffer buffer = reader.blob(file, resource.blob);
  const Result<ResourceFacts> facts = facts_of(Resource{resource.kind, buffer.bytes()});
  reader.require(Status(facts.status().code(), file.view()));
  return *facts;
}

ResourceFacts read_resource_facts(FileReader& reader, const detail::ResourceRecord& resource) {
  return resource.kind == ResourceKind::raw
             ? ResourceFacts()
             : read_resource_facts(reader, {detail::FileKind::resources, resource.file}, resource);
}

}  // namespace worldbake::cli
