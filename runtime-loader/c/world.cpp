// The methods of a world, and of its levels, chunks and tickets.

#include "runtime-loader/c/conversions.hpp"

namespace worldbake::c {
extern "C" {

wb_text wb_chunk_name(wb_chunk chunk) {
  return to_c(view_in<Chunk>(chunk).name());
}

wb_text wb_chunk_level_name(wb_chunk chunk) {
  return to_c(view_in<Chunk>(chunk).level_name());
}

bool wb_chunk_is_streamed(wb_chunk chunk) {
  return view_in<Chunk>(chunk).is_streamed();
}

bool wb_chunk_is_loaded(wb_chunk chunk) {
  return view_in<Chunk>(chunk).is_loaded();
}

wb_status wb_chunk_status(wb_chunk chunk) {
  return to_c(view_in<Chunk>(chunk).status());
}

size_t wb_chunk_object_count(wb_chunk chunk) {
  return view_in<Chunk>(chunk).object_count();
}

size_t wb_chunk_resource_count(wb_chunk chunk) {
  return view_in<Chunk>(chunk).resource_count();
}

wb_status wb_chunk_resource_at(wb_chunk chunk, size_t index, wb_resource* resource) {
  const auto view = view_in<Chunk>(chunk);
  return give(index < view.resource_count() ? view.resource_at(index) : Status(Code::out_of_range),
              resource);
}

void wb_chunk_objects(wb_chunk chunk, const char* type, wb_objects* objects) {
  begin_walk(view_in<Chunk>(chunk), type, objects);
}

wb_text wb_level_name(wb_level level) {
  return to_c(view_in<Level>(level).name());
}

size_t wb_level_chunk_count(wb_level level) {
  return view_in<Level>(level).chunk_count();
}

wb_usage wb_level_pool_memory(wb_level level) {
  return to_c(view_in<Level>(level).pool_memory());
}

wb_status wb_level_chunk_at(wb_level level, size_t index, wb_chunk* chunk) {
  const auto view = view_in<Level>(level);
  return give(
      index < view.chunk_count() ? Result<Chunk>(view.chunk_at(index)) : Status(Code::out_of_range),
      chunk);
}

wb_status wb_level_chunk(wb_level level, const char* name, wb_chunk* chunk) {
  return give(view_in<Level>(level).chunk(text_at(name)), chunk);
}

wb_status wb_level_is_layer_on(wb_level level, const char* name, bool* is_on) {
  return give(view_in<Level>(level).is_layer_on(text_at(name)), is_on);
}

void wb_level_objects(wb_level level, const char* type, wb_objects* objects) {
  begin_walk(view_in<Level>(level), type, objects);
}

wb_text wb_world_name(const wb_world* world) {
  return to_c(world_in(world).name());
}

wb_usage wb_world_memory(const wb_world* world) {
  return to_c(world_in(world).memory());
}

wb_usage wb_world_gpu_memory(const wb_world* world) {
  return to_c(world_in(world).gpu_memory());
}

wb_usage wb_world_on_demand_memory(const wb_world* world) {
  return to_c(world_in(world).on_demand_memory());
}

size_t wb_world_level_count(const wb_world* world) {
  return world_in(world).level_count();
}

size_t wb_world_source_count(const wb_world* world) {
  return world_in(world).source_count();
}

bool wb_world_has_new_bake(const wb_world* world) {
  return world_in(world).has_new_bake();
}

bool wb_world_is_z_up(const wb_world* world) {
  return world_in(world).up_axis() == UpAxis::z;
}

wb_text wb_world_level_name(const wb_world* world, size_t index) {
  return to_c(index < world_in(world).level_count() ? world_in(world).level_name(index) : "");
}

wb_status wb_world_load_level(wb_world* world, const char* name, const wb_listener* listener) {
  return with_listener(listener, [&](const Listener& own) {
    return world_in(world).load_level(text_at(name), own);
  });
}

wb_status wb_world_request_level(wb_world* world, const char* name) {
  return to_c(world_in(world).request_level(text_at(name)));
}

wb_code wb_world_unload_level(wb_world* world, const wb_listener* listener) {
  return with_listener(listener,
                       [&](const Listener& own) { return world_in(world).unload_level(own); });
}

wb_code wb_world_unload_airlock(wb_world* world, const wb_listener* listener) {
  return with_listener(listener,
                       [&](const Listener& own) { return world_in(world).unload_airlock(own); });
}

wb_code wb_world_update(wb_world* world, const wb_listener* listener) {
  return with_listener(listener, [&](const Listener& own) { return world_in(world).update(own); });
}

wb_status wb_world_settle(wb_world* world, const wb_listener* listener) {
  return with_listener(listener, [&](const Listener& own) { return world_in(world).settle(own); });
}

wb_status wb_world_level(const wb_world* world, const char* name, wb_level* level) {
  return give(world_in(world).level(text_at(name)), level);
}

wb_code wb_world_set_source(wb_world* world, size_t index, wb_position position) {
  return to_c(world_in(world).set_source(index, from_c<Position>(position)));
}

wb_code wb_world_set_reach(wb_world* world, size_t source, double share) {
  return to_c(world_in(world).set_reach(source, share));
}

wb_status wb_world_hold_chunk(wb_world* world, size_t source, const char* name) {
  return to_c(world_in(world).hold_chunk(source, text_at(name)));
}

void wb_world_clear_source(wb_world* world, size_t index) {
  world_in(world).clear_source(index);
}

wb_status wb_world_set_layer(wb_world* world, const char* name, bool is_on) {
  return to_c(world_in(world).set_layer(text_at(name), is_on));
}

void wb_world_retry(wb_world* world) {
  world_in(world).retry();
}

void wb_world_upload_again(wb_world* world) {
  world_in(world).upload_again();
}

wb_progress wb_world_progress(const wb_world* world) {
  const Progress progress = world_in(world).progress();
  return {progress.is_done, progress.fraction, progress.chunks_loading, progress.chunks_failed};
}

wb_status wb_world_ready_around(const wb_world* world, wb_position position, double radius) {
  return to_c(world_in(world).ready_around(from_c<Position>(position), radius));
}

bool wb_world_look_for_new_bake(wb_world* world) {
  return world_in(world).look_for_new_bake();
}

wb_status wb_world_reload(wb_world* world, void* scratch, size_t size,
                          const wb_listener* listener) {
  return with_listener(listener, [&](const Listener& own) {
    return world_in(world).reload(memory_at(scratch, size), own);
  });
}

void wb_world_objects(const wb_world* world, const char* type, wb_objects* objects) {
  begin_walk(world_in(world), type, objects);
}

wb_object wb_world_find(const wb_world* world, const char* name) {
  return to_c(world_in(world).find(text_at(name)));
}

wb_object wb_world_find_id(const wb_world* world, wb_id id) {
  return to_c(world_in(world).find(Id{id}));
}

wb_object wb_world_prefab(const wb_world* world, wb_id id) {
  return to_c(world_in(world).prefab(Id{id}));
}

wb_status wb_world_resource(const wb_world* world, wb_id id, int32_t kind, wb_resource* resource) {
  return give(world_in(world).resource(Id{id}, resource_kind_of(kind)), resource);
}

wb_status wb_world_read_in_pieces(const wb_world* world, wb_id id, int32_t kind,
                                  wb_reader* reader) {
  return give(world_in(world).read_in_pieces(Id{id}, resource_kind_of(kind)), reader,
              [](const ResourceReader& own) {
                return holding(own, wb_reader{own.size(), {}});
              });
}

wb_status wb_reader_read(const wb_reader* reader, uint64_t offset, void* target, size_t size) {
  return to_c(view_in<ResourceReader>(*reader).read(offset, memory_at(target, size)));
}

wb_status wb_world_request_resource(wb_world* world, wb_id id, int32_t kind, wb_ticket* ticket) {
  return keep_in(ticket, world_in(world).request_resource(Id{id}, resource_kind_of(kind)));
}

wb_status wb_world_request_prefab(wb_world* world, wb_id id, wb_ticket* ticket) {
  return keep_in(ticket, world_in(world).request_prefab(Id{id}));
}

wb_status wb_world_request_chunk(wb_world* world, const char* name, wb_ticket* ticket) {
  return keep_in(ticket, world_in(world).request_chunk(text_at(name)));
}

wb_status wb_ticket_status(const wb_ticket* ticket) {
  const Ticket* own = held_in<Kept<Ticket>>(ticket).get();
  return to_c(own != nullptr ? own->status() : Status(Code::not_loaded));
}

void wb_ticket_release(wb_ticket* ticket) {
  held_in<Kept<Ticket>>(ticket).end();
}

}  // extern "C"
}  // namespace worldbake::c
