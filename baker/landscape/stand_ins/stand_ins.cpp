#include "baker/landscape/stand_ins/stand_ins.hpp"

#include <fmt/format.h>

#include "baker/cooking/material/material.hpp"
#include "baker/cooking/mesh/mesh_steps.hpp"
#include "baker/landscape/common/source_meshes.hpp"
#include "baker/model/levels/open_chunk.hpp"
#include "formats/landscape/stand_in_cells.hpp"
#include "formats/landscape/type_names.hpp"

namespace worldbake::baker {
namespace {

void gather_meshes(const Level& level, SceneryByCell& scenery, const ObjectIndex& objects,
                   const LandscapeContext& context) {
  std::vector<std::pair<const Chunk*, std::vector<PlacedMesh>*>> jobs;
  for (const auto& [name, chunk] : level.chunks) {
    if (chunk.layer != nullptr && chunk.layer->stand_in != nullptr) {
      jobs.emplace_back(&chunk, &scenery[{chunk.layer->name.name, *chunk.cell}].meshes);
    }
  }
  context.workers.run("finding meshes", jobs.size(), [&](std::size_t index, unsigned /*worker*/) {
    const auto [chunk, meshes] = jobs[index];
    const OpenChunk open(*chunk, objects, context.diagnostics);
    for (const Object* object : open.objects) {
      if (!detail::landscape_type::is_object_type(object->type->name)) {
        add_shown_meshes(*object, Matrix::of(object->transform), *meshes);
      }
    }
    sort_meshes(*meshes);
  });
}

std::vector<StandInCell> list_cells(const Level& level, const SceneryByCell& scenery) {
  std::map<std::pair<std::string_view, CellIndex>, StandInCell> by_place;
  for (const auto& [place, contents] : scenery) {
    CellIndex cell = place.second;
    for (const Layer* layer = &level.layers.at(place.first); layer->stand_in != nullptr;
         layer = layer->stand_in) {
      cell = detail::coarser_cell(cell, layer->stand_in_ratio);
      by_place
          .try_emplace({layer->stand_in->name.name, cell},
                       StandInCell{&level, layer->stand_in, cell, {}})
          .first->second.parts.push_back({place.first, place.second, &contents});
    }
  }
  std::vector<StandInCell> cells;
  cells.reserve(by_place.size());
  for (auto& [place, cell] : by_place) {
    cells.push_back(std::move(cell));
  }
  return cells;
}

std::vector<GeneratedObject> make_stand_in(const StandInCell& cell, std::span<CopyGroup*> thinned,
                                           const ValueMaker& make,
                                           const LandscapeContext& context) {
  std::vector<GeneratedObject> objects;
  const auto add = [&](const std::optional<GeneratedObject>& object) {
    object ? objects.push_back(*object) : void();
  };
  add(merge_scenery(cell, make, context));
  auto kept = thinned.begin();
  for (const StandInPart& part : cell.parts) {
    for (const auto& [set, group] : part.scenery->groups) {
      add(thin_copies(cell, part, *set, *group, **kept++, make, context));
    }
  }
  return objects;
}

}  // namespace

std::array<std::pair<std::string_view, Value>, 2> describe_parts(const Layer& layer,
                                                                 std::span<const StandInPart> parts,
                                                                 const ValueMaker& make) {
  std::vector<Value> cells;
  for (const StandInPart& part : parts) {
    cells.push_back(make.record("wb.Cell", {{"layer", Value::of_bytes(part.layer)},
                                            {"i", ValueMaker::whole(part.cell[0])},
                                            {"j", ValueMaker::whole(part.cell[1])}}));
  }
  return {{{"layer", Value::of_bytes(layer.name.name)}, {"parts", make.list(cells)}}};
}

// Leaves and other sheets are seen from behind too, so the material has two sides.
const Resource& add_stand_in_mesh(
    std::string name, const StandInCell& cell, Digest gist,
    const std::function<std::vector<MeshPart>(GeometryBudget&)>& make_parts,
    const LandscapeContext& context) {
  const std::string prefix = fmt::format("{}:stand-in", cell.level->name.name);
  const auto& [layer_name, place] = cell.layer->name;
  MaterialSource source = matte_material();
  source.factors.is_double_sided = 1;
  Derived material{fmt::format("{}/{}", prefix, layer_name), ResourceKind::material,
                   std::string(layer_name), place};
  material.recipe = Recipe::of_bytes(write_material(source));
  const Resource& added = context.resources.add_derived(material);

  Derived mesh{fmt::format("{}/{}", prefix, name),
               ResourceKind::mesh,
               std::string(layer_name),
               place,
               cell.layer->is_for_gpu,
               {&added}};
  mesh.recipe = {digest_for("stand-in", gist, cell.layer->tolerance, added.id.value),
                 [make_parts, id = added.id](const CookOptions& /*options*/, MemoryLease& memory) {
                   GeometryBudget budget(memory);
                   Geometry geometry;
                   geometry.add_attribute(detail::MeshArray::normals);
                   geometry.add_attribute(detail::MeshArray::colors);
                   geometry.parts = make_parts(budget);
                   for (MeshPart& part : geometry.parts) {
                     part.material_id = id;
                   }
                   share_vertices(geometry);
                   return write_mesh(geometry);
                 }};
  return context.resources.add_derived(mesh);
}

void add_stand_ins(Level& level, SceneryByCell& scenery, std::deque<CopyGroup>& thinned,
                   const ObjectIndex& objects, const LandscapeContext& context) {
  gather_meshes(level, scenery, objects, context);
  const std::vector<StandInCell> cells = list_cells(level, scenery);
  std::vector<std::vector<CopyGroup*>> kept(cells.size());
  for (std::size_t index = 0; index < cells.size(); ++index) {
    for (const StandInPart& part : cells[index].parts) {
      std::generate_n(std::back_inserter(kept[index]), part.scenery->groups.size(),
                      [&] { return &thinned.emplace_back(); });
    }
  }
  std::vector<std::vector<GeneratedObject>> made(cells.size());
  context.workers.run("making stand-ins", cells.size(), [&](std::size_t index, unsigned worker) {
    made[index] = make_stand_in(cells[index], kept[index], {context, worker}, context);
  });
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const Layer& layer = *cells[index].layer;
    for (const GeneratedObject& object : made[index]) {
      add_to_cell(object, layer.name.place, level, layer, cells[index].cell, context);
    }
  }
}

}  // namespace worldbake::baker
