#include "baker/cooking/cook.hpp"

#include <fmt/core.h>

#include "baker/cooking/mesh/mesh_cooker.hpp"
#include "baker/cooking/mesh/obj_reader.hpp"
#include "baker/cooking/sound/sound_cooker.hpp"
#include "baker/cooking/texture/texture_cooker.hpp"
#include "baker/cooking/uncookable.hpp"
#include "baker/diagnostics/wording.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {

std::optional<std::string> Cook::cook(const Resource& resource, MemoryLease& memory) {
  // The file, and for what is stored as it is, the compressor's copies.
  memory.add(3 * folder_.size_of(resource.file));
  try {
    return cook_or_throw(resource, memory);
  } catch (const Uncookable& failure) {
    diagnostics_.error(resource.place,
                       fmt::format("cannot cook the {} {}: {}", detail::name_of(resource.kind),
                                   quote(resource.source_name()), failure.what()));
    return std::nullopt;
  }
}

std::optional<std::string> Cook::cook_or_throw(const Resource& resource, MemoryLease& memory) {
  std::optional<std::string> file = folder_.read(resource.file, resource.place, diagnostics_);
  if (!file || resource.kind == ResourceKind::raw) {
    return file;
  }
  if (resource.kind == ResourceKind::texture) {
    return cook_texture(*file, resource.options.texture, memory);
  }
  if (resource.kind == ResourceKind::sound) {
    return cook_sound(*file, resource.options.sound, memory);
  }
  GeometryBudget budget(memory);
  return cook_mesh(read_obj(std::move(*file), budget), resource.options.mesh, budget);
}

}  // namespace worldbake::baker
