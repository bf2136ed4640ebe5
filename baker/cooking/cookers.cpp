#include "baker/cooking/cookers.hpp"

#include <fmt/core.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/mesh/gltf_reader.hpp"
#include "baker/cooking/mesh/mesh_cooker.hpp"
#include "baker/cooking/mesh/obj_reader.hpp"
#include "baker/cooking/sound/sound_cooker.hpp"
#include "baker/cooking/texture/texture_cooker.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

std::string cook_obj(const Resource& resource, std::string_view file, MemoryLease& memory) {
  if (extension_of(resource.file) != ".obj") {
    refuse_format(file, "a .gltf, .glb or .obj file");
  }
  if (resource.options.mesh.number) {
    throw Uncookable("an OBJ file is one mesh, so leave out the '#' and the number");
  }
  GeometryBudget budget(memory);
  return cook_mesh(read_obj(std::string(file), budget), resource.options.mesh, budget);
}

std::string cook_bytes(const Resource& resource, std::string_view file, MemoryLease& memory) {
  if (resource.kind == ResourceKind::texture) {
    return cook_texture(file, resource.options.texture, memory);
  }
  return resource.kind == ResourceKind::sound ? cook_sound(file, resource.options.sound, memory)
                                              : cook_obj(resource, file, memory);
}

std::string cook_gltf(const MeshOptions& options, const gltf::File& file, MemoryLease& memory) {
  GeometryBudget budget(memory);
  std::string bytes;
  Diagnostics own;  // Its places last only as long as `file`.
  attempt(own,
          [&] { bytes = cook_mesh(read_gltf(file, options.number, budget), options, budget); });
  if (own.failed()) {
    const Message damage = own.report().messages.front();
    throw Uncookable(
        fmt::format("{} (line {}, column {})", damage.text, damage.line, damage.column));
  }
  return bytes;
}

/// `cook_one(resource)` gives a resource's bytes, as a string or as a view.
template <class CookOne>
void cook_each(const CookingJob& job, const CookOne& cook_one, const CookedSink& sink,
               Diagnostics& diagnostics) {
  for (const Resource* resource : job.resources) {
    try {
      sink(*resource, cook_one(*resource));
    } catch (const Uncookable& failure) {
      diagnostics.error(resource->place,
                        fmt::format("cannot cook the {} {}: {}", detail::name_of(resource->kind),
                                    quote(resource->source_name()), failure.what()));
    }
  }
}

}  // namespace

void cook(const CookingJob& job, const SourceFolder& folder, MemoryLease& memory,
          const CookedSink& sink, Diagnostics& diagnostics) {
  const Resource& first = *job.resources.front();
  // The file, and the compressor's copies of one that is stored as it is.
  memory.add(3 * folder.size_of(first.file));

  if (first.kind == ResourceKind::mesh &&
      (extension_of(first.file) == ".gltf" || extension_of(first.file) == ".glb")) {
    gltf::use_file(folder, first.file, job.place, diagnostics, [&](const gltf::File& file) {
      memory.add(file.buffer_bytes());
      cook_each(
          job, [&](const Resource& each) { return cook_gltf(each.options.mesh, file, memory); },
          sink, diagnostics);
    });
    return;
  }
  const std::optional<std::string> file = folder.read(first.file, job.place, diagnostics);
  if (file && first.kind == ResourceKind::raw) {
    const auto as_it_is = [&](const Resource& /*each*/) {
      check_is_fetched(*file);
      return std::string_view(*file);
    };
    cook_each(job, as_it_is, sink, diagnostics);
  } else if (file) {
    cook_each(
        job, [&](const Resource& each) { return cook_bytes(each, *file, memory); }, sink,
        diagnostics);
  }
}

}  // namespace worldbake::baker
