#include "runtime-loader/c/conversions.hpp"

namespace worldbake::c {
namespace {

wb_ground plain_ground(const Ground& own) {
  return {to_c(own.position), to_c(own.normal)};
}

wb_copy plain_copy(const Copy& own) {
  return {to_c(own.id), own.prefab.id.value, to_c(own.position), to_c(own.rotation),
          to_c(own.scale)};
}

}  // namespace

extern "C" {

wb_status wb_terrain_view(wb_object object, wb_terrain* terrain) {
  return give(Terrain::view(view_in<Object>(object)), terrain, [](const Terrain& own) {
    return holding(own, wb_terrain{to_c(own.name()),
                                   own.mesh().id.value,
                                   own.samples().data(),
                                   own.columns(),
                                   own.rows(),
                                   {}});
  });
}

wb_terrain_map wb_terrain_map_named(const wb_terrain* terrain, const char* name) {
  const TerrainMap own = view_in<Terrain>(*terrain).map(text_at(name));
  return {own.texture.id.value, to_c(own.transform)};
}

wb_position wb_terrain_position_of(const wb_terrain* terrain, size_t column, size_t row) {
  return to_c(view_in<Terrain>(*terrain).position_of(column, row));
}

bool wb_terrain_ground_at(const wb_terrain* terrain, wb_position place, wb_ground* ground) {
  const std::optional<Ground> own = view_in<Terrain>(*terrain).ground_at(from_c<Position>(place));
  *ground = plain_ground(own.value_or(Ground()));
  return own.has_value();
}

wb_status wb_ground_at(wb_level level, wb_position place, const char* terrain, wb_ground* ground) {
  return give(ground_at(view_in<Level>(level), from_c<Position>(place), text_at(terrain)), ground,
              plain_ground);
}

wb_status wb_instances_view(wb_object object, wb_instances* instances) {
  return give(Instances::view(view_in<Object>(object)), instances, [](const Instances& own) {
    return holding(own, wb_instances{to_c(own.name()),
                                     own.prefab().id.value,
                                     own.group().value,
                                     own.radius(),
                                     own.count(),
                                     own.mesh_count(),
                                     {}});
  });
}

wb_instance_mesh wb_instances_mesh_at(const wb_instances* instances, size_t index) {
  const InstanceMesh own = view_in<Instances>(*instances).mesh_at(index);
  return {own.mesh.id.value, to_c(own.transform)};
}

wb_copy wb_instances_at(const wb_instances* instances, size_t index) {
  const auto own = view_in<Instances>(*instances);
  return index < own.count() ? plain_copy(own.at(index)) : wb_copy{};
}

size_t wb_instances_unpack(const wb_instances* instances, wb_mat4* matrices, size_t count,
                           wb_position origin, size_t first) {
  return view_in<Instances>(*instances)
      .unpack(array_of<Mat4>(matrices, count), from_c<Position>(origin), first);
}

wb_status wb_stand_in_view(wb_object object, wb_stand_in* stand_in) {
  return give(StandIn::view(view_in<Object>(object)), stand_in, [](const StandIn& own) {
    return holding(own, wb_stand_in{own.mesh().id.value, own.part_count(), {}});
  });
}

wb_layer_cell wb_stand_in_cell_of(const wb_stand_in* stand_in, size_t part) {
  const LayerCell own = view_in<StandIn>(*stand_in).cell_of(part);
  return {to_c(own.layer), {own.index[0], own.index[1]}};
}

bool wb_stand_in_is_covered(const wb_stand_in* stand_in, wb_level level, size_t part) {
  return view_in<StandIn>(*stand_in).is_covered(view_in<Level>(level), part);
}

wb_status wb_copies_remove(const wb_scene* scene, wb_copy_id copy) {
  return to_c(scene_in(scene).copies().remove(from_c<CopyId>(copy)));
}

void wb_copies_put_back(const wb_scene* scene, wb_copy_id copy) {
  scene_in(scene).copies().put_back(from_c<CopyId>(copy));
}

bool wb_copies_is_removed(const wb_scene* scene, wb_copy_id copy) {
  return scene_in(scene).copies().is_removed(from_c<CopyId>(copy));
}

uint64_t wb_copies_revision(const wb_scene* scene) {
  return scene_in(scene).copies().revision();
}

size_t wb_copies_unpack(const wb_scene* scene, const wb_instances* instances, wb_mat4* matrices,
                        size_t count, wb_position origin) {
  return scene_in(scene).copies().unpack(view_in<Instances>(*instances),
                                         array_of<Mat4>(matrices, count), from_c<Position>(origin));
}

wb_code wb_copies_query(const wb_scene* scene, const wb_shape* shape,
                        bool (*visit)(void* context, const wb_copy* copy, double distance),
                        void* context) {
  const Copies copies = scene_in(scene).copies();
  const auto tell = [&](const Copy& copy, double distance = 0) {
    const wb_copy plain = plain_copy(copy);
    return visit(context, &plain, shape->kind == WB_RAY ? distance : 0);
  };
  const bool is_shape = with_shape(*shape, [&]<class Shape>(const Shape& own) {
    if constexpr (std::is_same_v<Shape, Ray>) {
      copies.along(own, tell);
    } else {
      copies.within(own, tell);
    }
  });
  return is_shape ? WB_OK : WB_OUT_OF_RANGE;
}

}  // extern "C"
}  // namespace worldbake::c
