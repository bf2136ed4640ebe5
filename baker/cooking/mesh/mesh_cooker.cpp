#include <fmt/core.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/cooking/common/cooker.hpp"
#include "baker/cooking/mesh/mesh_steps.hpp"
#include "formats/resources/mesh_records.hpp"

namespace worldbake::baker {
namespace {

std::string finish_mesh(Geometry geometry, const MeshOptions& options, GeometryBudget& budget) {
  return write_mesh(optimize_mesh(std::move(geometry), options, budget));
}

std::string cook_obj(const CookJob& job, std::string_view file, const MeshOptions& options,
                     CookWarnings& warnings) {
  if (extension_of(job.file) != ".obj") {
    refuse_format(file, "a .gltf, .glb or .obj file");
  }
  if (options.number) {
    throw Uncookable("an OBJ file is one mesh, so leave out the '#' and the number");
  }
  GeometryBudget budget(job.memory);
  return finish_mesh(read_obj(std::string(file), budget, warnings), options, budget);
}

std::string cook_gltf(const gltf::File& file, const MeshOptions& options, MemoryLease& memory) {
  GeometryBudget budget(memory);
  std::string bytes;
  // The job's own diagnostics cannot be used, because they would outlive the places in `file`.
  Diagnostics own;
  attempt(own,
          [&] { bytes = finish_mesh(read_gltf(file, options.number, budget), options, budget); });
  if (own.failed()) {
    const Message damage = own.report().messages.front();
    throw Uncookable(
        fmt::format("{} (line {}, column {})", damage.text, damage.line, damage.column));
  }
  return bytes;
}

void cook_meshes(const CookJob& job) {
  if (const std::string extension = extension_of(job.file);
      extension == ".gltf" || extension == ".glb") {
    gltf::use_file(job.folder, job.file, job.place, job.diagnostics, [&](const gltf::File& file) {
      job.memory.add(file.buffer_bytes());
      job.cook_each([&](const CookOptions& options, CookWarnings& /*warnings*/) {
        return cook_gltf(file, options.mesh, job.memory);
      });
    });
  } else if (const std::optional<std::string> file = job.read_file()) {
    job.cook_each([&](const CookOptions& options, CookWarnings& warnings) {
      return cook_obj(job, *file, options.mesh, warnings);
    });
  }
}

constexpr CookOption mesh_options[] = {
    {"optimize",
     {},
     "Whether a mesh is reordered for drawing.",
     [](CookOptions& all, std::size_t value) { all.mesh.optimizes = value != 0; }},
};

std::string facts_of_mesh(std::string_view cooked) {
  const auto header = detail::load<detail::MeshHeader>(detail::bytes_of(cooked).data());
  return std::string(cooked).erase(sizeof(header), header.bulk_size());
}

}  // namespace

const Cooker mesh_cooker{.noun = "a mesh",
                         .options = mesh_options,
                         .cook = cook_meshes,
                         .facts_of = facts_of_mesh,
                         .file_use = FileUse::mesh,
                         .takes_mesh_number = true};

}  // namespace worldbake::baker
