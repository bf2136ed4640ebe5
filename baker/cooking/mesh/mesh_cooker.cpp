#include <algorithm>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/base/text/text_decoding.hpp"
#include "baker/cooking/common/gltf_parts.hpp"
#include "baker/cooking/material/material.hpp"
#include "baker/cooking/mesh/gltf_meshes.hpp"
#include "baker/cooking/mesh/mesh_steps.hpp"
#include "baker/cooking/mesh/quantizer.hpp"
#include "baker/cooking/mesh/simplifier.hpp"
#include "formats/resources/mesh_records.hpp"

namespace worldbake::baker {
namespace {

std::string finish_mesh(Geometry geometry, const MeshOptions& options, GeometryBudget& budget,
                        CookWarnings& warnings) {
  for (MeshPart& part : geometry.parts) {
    part.material_id = options.has_materials ? part.material_id : Id();
  }
  geometry = optimize_mesh(std::move(geometry), options, budget, warnings);
  add_lods(geometry, options.lods, budget);
  return write_mesh(geometry, options.quantizes ? std::optional(quantize(geometry)) : std::nullopt);
}

/// The resource for each material of an OBJ file that one of its libraries has.
std::map<std::string, NeededResource> find_materials(const ObjMaterials& written,
                                                     const std::string& path,
                                                     const SourceFolder& folder,
                                                     CookWarnings& warnings) {
  std::map<std::string, NeededResource> found;
  if (written.names.empty()) {
    return found;
  }
  for (const MaterialLibrary& library : read_libraries(written.libraries, path, folder, warnings)) {
    for (const std::string& name : written.names) {
      if (std::optional<NeededResource> material = library.find(name)) {
        found.try_emplace(name, std::move(*material));
      }
    }
  }
  return found;
}

// Parts were told apart by the bytes of their names, but a cooked mesh holds only UTF-8.
void make_names_valid(Geometry& geometry, CookWarnings& warnings) {
  bool has_warned = false;
  for (MeshPart& part : geometry.parts) {
    const std::string written = std::exchange(part.material, valid_utf8(part.material));
    if (written != part.material && !std::exchange(has_warned, true)) {
      warn(warnings, Warning::unusable_name,
           "the material name " + quote(part.material) +
               " is not valid UTF-8, so some of its letters are lost; save the file as "
               "UTF-8");
    }
  }
}

std::string cook_obj(const CookJob& job, std::string_view file, const CookOptions& options,
                     CookWarnings& warnings) {
  if (extension_of(job.file) != ".obj") {
    refuse_format(file, "a .gltf, .glb or .obj file");
  }
  if (!options.part.empty()) {
    throw Uncookable("an OBJ file is one mesh, so leave out the '#' and what follows it");
  }
  GeometryBudget budget(job.memory);
  ObjMaterials written;
  Geometry geometry = read_obj(std::string(file), budget, written, warnings);
  if (options.mesh.has_materials) {
    const auto materials = find_materials(written, job.file, job.folder, warnings);
    for (MeshPart& part : geometry.parts) {
      const auto found = materials.find(part.material);
      part.material_id = found != materials.end() ? found->second.id() : Id();
    }
  }
  make_names_valid(geometry, warnings);
  return finish_mesh(std::move(geometry), options.mesh, budget, warnings);
}

void cook_meshes(const CookJob& job) {
  if (gltf::is_gltf_path(job.file)) {
    std::optional<gltf::UvRestoration> restoration;
    cook_gltf_parts(job, [&](const auto& file, const CookOptions& options, CookWarnings& warnings) {
      GeometryBudget budget(job.memory);
      const GltfMeshContext context{file, restoration ? *restoration : restoration.emplace(file),
                                    budget, warnings};
      return finish_mesh(options.part.empty()
                             ? read_gltf_scene_as_mesh(context)
                             : read_gltf_mesh(context, find_gltf_part(file, job.kind, options)),
                         options.mesh, budget, warnings);
    });
  } else if (const std::optional<std::string> file = job.read_file()) {
    job.cook_each([&](const CookOptions& options, CookWarnings& warnings) {
      return cook_obj(job, *file, options, warnings);
    });
  }
}

Needs materials_of_gltf(const gltf::File& file, const CookOptions& options) {
  Needs needs;
  if (!options.mesh.has_materials) {
    return needs;
  }
  for (const std::size_t mesh :
       options.part.empty() ? list_shown_meshes(file)
                            : std::vector{find_gltf_part(file, ResourceKind::mesh, options)}) {
    for (const Record& primitive : file.item("meshes", mesh).records("primitives")) {
      if (std::optional<NeededResource> material = material_of(file, primitive)) {
        needs.push_back(std::move(*material));
      }
    }
  }
  return needs;
}

std::vector<Needs> list_materials(const NeedsQuery& query) {
  if (gltf::is_gltf_path(query.file)) {
    return list_gltf_needs(query, materials_of_gltf);
  }
  return query.answer_each([&](const CookOptions& options) {
    Needs needs;
    if (options.mesh.has_materials && extension_of(query.file) == ".obj") {
      CookWarnings unheard;
      for (auto& [name, material] : find_materials(scan_obj_materials(query.read_file()),
                                                   query.file, query.folder, unheard)) {
        needs.push_back(std::move(material));
      }
    }
    return needs;
  });
}

constexpr CookOption mesh_options[] = {
    {"optimize",
     {},
     "Whether a mesh is reordered for drawing.",
     [](CookOptions& all, std::size_t value) { all.mesh.optimizes = value != 0; }},
    {"materials",
     {},
     "Whether a mesh's materials and their textures load with it.",
     [](CookOptions& all, std::size_t value) { all.mesh.has_materials = value != 0; }},
    {"quantize",
     {},
     "Whether a mesh's vertices are small integers, which a GPU reads directly.",
     [](CookOptions& all, std::size_t value) { all.mesh.quantizes = value != 0; }},
    {.key = "lods",
     .description =
         "Levels of detail, each as a share of a mesh's triangles, such as [0.25, 0.05].",
     .form = CookOption::Form::shares,
     .shares_in = [](CookOptions& all) -> std::vector<float>& { return all.mesh.lods; }},
};

detail::MeshPlan plan_of(std::string_view cooked) {
  const std::byte* bytes = detail::bytes_of(cooked).data();
  detail::MeshPlan plan{detail::load<detail::MeshHeader>(bytes)};
  if (plan.header.has_details != 0) {
    plan.details =
        detail::load<detail::MeshDetails>(bytes + plan.offset_of(detail::MeshArray::details));
  }
  return plan;
}

/// The filter for an array, if it is large enough to repay a frame of its own.
detail::FrameFilter filter_for(const detail::MeshPlan& plan, detail::MeshArray array) {
  using detail::FrameFilter;
  constexpr std::size_t least_index_bytes = 256;
  constexpr std::size_t least_vertices = 512;
  if (array == detail::MeshArray::indices || array == detail::MeshArray::lod_indices) {
    return plan.size_of(array) < least_index_bytes        ? FrameFilter::none
           : plan.header.index_format == IndexFormat::u16 ? FrameFilter::indices_u16
                                                          : FrameFilter::indices_u32;
  }
  const std::uint64_t vertices = plan.header.vertex_count;
  const bool is_attribute = static_cast<std::size_t>(array) < detail::mesh_attribute_count;
  return is_attribute && vertices >= least_vertices
             ? static_cast<FrameFilter>(plan.size_of(array) / vertices)
             : FrameFilter::none;
}

/// Each array that has a filter gets pieces of its own, which end at whole elements.
FramePlan plan_mesh_piece(std::string_view cooked, std::size_t start, std::size_t limit) {
  constexpr std::size_t whole_elements = 48;  // This is a multiple of every stride.
  const detail::MeshPlan plan = plan_of(cooked);
  for (int number = 0; number < static_cast<int>(detail::MeshArray::end); ++number) {
    const auto array = static_cast<detail::MeshArray>(number);
    const std::size_t first = plan.offset_of(array);
    const std::size_t end = first + detail::align_up(plan.size_of(array), 16);
    if (const auto filter = filter_for(plan, array);
        filter != detail::FrameFilter::none && start < end) {
      return start < first
                 ? FramePlan{std::min(first, limit)}
                 : FramePlan{end <= limit ? end : limit - (limit - first) % whole_elements, filter};
    }
  }
  return {limit};
}

std::string facts_of_mesh(std::string_view cooked) {
  const detail::MeshPlan plan = plan_of(cooked);
  return std::string(cooked.substr(0, plan.end_of_facts()))
      .erase(sizeof(plan.header), plan.bulk_size());
}

}  // namespace

const Cooker mesh_cooker{.noun = "a mesh",
                         .options = mesh_options,
                         .cook = cook_meshes,
                         .list_needs = list_materials,
                         .facts_of = facts_of_mesh,
                         .plan_piece = plan_mesh_piece,
                         .file_use = FileUse::mesh};

}  // namespace worldbake::baker
