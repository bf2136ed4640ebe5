// A scene, and its queries.

#include "runtime-loader/c/conversions.hpp"

namespace worldbake::c {
namespace {

using Visit = bool (*)(void* context, wb_entity entity, double distance);

template <class Narrowed>
Status run_query(const Narrowed& narrowed, const wb_query& query, Visit visit, void* context) {
  const auto tell = [&](const Entity& entity, double distance = 0) {
    return (query.tag != 0 && !entity.spawner().has_tag(Id{query.tag})) ||
           visit(context, to_c(entity), distance);
  };
  const bool is_shape = with_shape(query.shape, [&]<class Shape>(const Shape& shape) {
    if constexpr (std::is_same_v<Shape, Ray>) {
      narrowed.along(shape).for_each(tell);
    } else {
      narrowed.within(shape).for_each(tell);
    }
  });
  if (query.shape.kind == WB_EVERYWHERE) {
    narrowed.for_each(tell);
  } else if (!is_shape) {
    return Status(Code::out_of_range, "the shape");
  }
  return narrowed.status();
}

template <class Narrowed>
Status run_in_level(const Narrowed& narrowed, const wb_query& query, Visit visit, void* context) {
  return query.level != nullptr ? run_query(narrowed.in_level(query.level), query, visit, context)
                                : run_query(narrowed, query, visit, context);
}

}  // namespace

extern "C" {

wb_status wb_scene_required_bytes(const wb_world* world, size_t* size) {
  return give(Scene::required_bytes(world_in(world)), size,
              [](const SceneBytes& bytes) { return bytes.objects; });
}

wb_status wb_scene_open(wb_scene* scene, wb_world* world, void* buffer, size_t size) {
  return keep_in(scene, Scene::open(world_in(world), memory_at(buffer, size)));
}

void wb_scene_close(wb_scene* scene) {
  held_in<Kept<Scene>>(scene).end();
}

wb_status wb_scene_update(wb_scene* scene, double seconds) {
  return to_c(scene_in(scene).update(seconds));
}

wb_scene_usage wb_scene_usage_of(const wb_scene* scene) {
  const SceneUsage own = scene_in(scene).usage();
  return {to_c(own.spawned),      to_c(own.state),          to_c(own.moved),
          to_c(own.travellers),   to_c(own.traveller_data), to_c(own.traveller_resources),
          to_c(own.traveller_gpu)};
}

wb_text wb_scene_active_level(const wb_scene* scene) {
  return to_c(scene_in(scene).active_level());
}

wb_status wb_scene_set_active_level(wb_scene* scene, const char* name) {
  return to_c(scene_in(scene).set_active_level(text_at(name)));
}

wb_status wb_scene_spawn(wb_scene* scene, wb_id prefab, const wb_spawn_options* options,
                         wb_entity* entity) {
  const wb_spawn_options given = options != nullptr ? *options : wb_spawn_options{};
  SpawnOptions own{from_c<Position>(given.position), {}, text_at(given.level), given.keep_loaded};
  if (given.rotation != nullptr) {
    own.rotation = from_c<Quat>(*given.rotation);
  }
  const Result<Entity> spawned = scene_in(scene).spawn(Id{prefab}, own);
  if (entity != nullptr) {
    *entity = to_c(spawned ? *spawned : Entity(spawned.status().code()));
  }
  return to_c(spawned.status());
}

wb_entity wb_scene_find(const wb_scene* scene, const char* name) {
  return to_c(scene_in(scene).find(text_at(name)));
}

wb_entity wb_scene_find_id(const wb_scene* scene, wb_id id) {
  return to_c(scene_in(scene).find(Id{id}));
}

wb_entity wb_scene_find_handle(const wb_scene* scene, wb_handle handle) {
  return to_c(scene_in(scene).find(from_c<Handle>(handle)));
}

wb_entity wb_scene_find_object(const wb_scene* scene, wb_object object) {
  return to_c(scene_in(scene).find(view_in<Object>(object)));
}

wb_entity wb_scene_borrow(wb_scene* scene, wb_id id) {
  return to_c(scene_in(scene).borrow(Id{id}));
}

wb_status wb_scene_reset(wb_scene* scene, wb_id id) {
  return to_c(scene_in(scene).reset(Id{id}));
}

wb_status wb_scene_reset_chunk(wb_scene* scene, const char* name) {
  return to_c(scene_in(scene).reset_chunk(text_at(name)));
}

wb_status wb_scene_query(const wb_scene* scene, const wb_query* query, Visit visit, void* context) {
  Query<> all = query->type != nullptr ? scene_in(scene).all(query->type) : scene_in(scene).all();
  all = query->includes_dormant ? all.including_dormant() : all;
  return to_c(query->component != nullptr
                  ? run_in_level(all.with(query->component), *query, visit, context)
                  : run_in_level(all, *query, visit, context));
}

}  // extern "C"
}  // namespace worldbake::c
