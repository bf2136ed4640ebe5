#ifndef WORLDBAKE_C_WORLD_H
#define WORLDBAKE_C_WORLD_H

#include "worldbake/c/files.h"
#include "worldbake/c/objects.h"
#include "worldbake/c/resources.h"

// NOLINTBEGIN: this is C.
#ifdef __cplusplus
extern "C" {
#endif

typedef struct wb_chunk {
  uint64_t opaque[4];
} wb_chunk;

wb_text wb_chunk_name(wb_chunk chunk);
wb_text wb_chunk_level_name(wb_chunk chunk);
bool wb_chunk_is_streamed(wb_chunk chunk);
bool wb_chunk_is_loaded(wb_chunk chunk);
wb_status wb_chunk_status(wb_chunk chunk);
size_t wb_chunk_object_count(wb_chunk chunk);
size_t wb_chunk_resource_count(wb_chunk chunk);

/// This fails with `WB_OUT_OF_RANGE` past the end.
wb_status wb_chunk_resource_at(wb_chunk chunk, size_t index, wb_resource* resource);

/// Begins a walk. With a null `type`, that is of the objects of every type.
void wb_chunk_objects(wb_chunk chunk, const char* type, wb_objects* objects);

typedef struct wb_level {
  uint64_t opaque[2];
} wb_level;

wb_text wb_level_name(wb_level level);
size_t wb_level_chunk_count(wb_level level);
wb_status wb_level_chunk_at(wb_level level, size_t index, wb_chunk* chunk);
wb_status wb_level_chunk(wb_level level, const char* name, wb_chunk* chunk);
wb_status wb_level_is_layer_on(wb_level level, const char* name, bool* is_on);
wb_usage wb_level_pool_memory(wb_level level);
void wb_level_objects(wb_level level, const char* type, wb_objects* objects);

/// The kinds of events for chunks and resources.
enum { WB_EVENT_LOADED, WB_EVENT_UNLOADING, WB_EVENT_FAILED };

typedef struct wb_chunk_event {
  wb_chunk chunk;
  int32_t kind;
  wb_status status;
} wb_chunk_event;

typedef struct wb_resource_event {
  wb_resource resource;
  int32_t kind;
  wb_status status;
} wb_resource_event;

/// A call that takes a listener also takes null.
typedef struct wb_listener {
  void (*hear)(void* context, const wb_chunk_event* event);
  void* context;
} wb_listener;

/// How a game wants a resource that is baked with `memory: gpu`. It starts as zeros.
typedef struct wb_upload {
  uint64_t handle;
  void* memory;
  size_t size;
} wb_upload;

struct wb_object_event;

/// Any of the functions may be null.
typedef struct wb_observer {
  void* context;
  void (*on_chunk)(void* context, const wb_chunk_event* event);
  void (*on_resource)(void* context, const wb_resource_event* event);
  void (*on_objects)(void* context, const struct wb_object_event* event);
  void (*begin_upload)(void* context, const wb_resource* resource, wb_upload* upload);
  void (*upload_piece)(void* context, const wb_resource* resource, const wb_piece* piece);
  void (*end_upload)(void* context, const wb_resource* resource);
  void (*release)(void* context, const wb_resource* resource);
} wb_observer;

/// Zeros are the defaults, and so is a null pointer to the options.
typedef struct wb_open_options {
  /// Has to arrange for `job(argument)` to be called exactly once, on any thread.
  void (*submit)(void* context, void (*job)(void* argument), void* argument);
  void* submit_context;
  uint32_t parallel_jobs;
  const wb_observer* observer;  ///< This is copied.
  const wb_type* types;         ///< A generated header's list, which must outlive the world.
  size_t type_count;
} wb_open_options;

wb_status wb_required_bytes(wb_files* files, const wb_open_options* options, size_t* size);

/// Do not move it while it is open. Closing one that has failed to open, or is all zeros, does
/// nothing.
typedef struct wb_world {
  uint64_t opaque[32];
} wb_world;

wb_status wb_world_open(wb_world* world, wb_files* files, void* buffer, size_t size,
                        const wb_open_options* options);
void wb_world_close(wb_world* world);

wb_text wb_world_name(const wb_world* world);
bool wb_world_is_z_up(const wb_world* world);
wb_usage wb_world_memory(const wb_world* world);
wb_usage wb_world_gpu_memory(const wb_world* world);
wb_usage wb_world_on_demand_memory(const wb_world* world);

size_t wb_world_level_count(const wb_world* world);

/// This is empty past the end.
wb_text wb_world_level_name(const wb_world* world, size_t index);

wb_status wb_world_load_level(wb_world* world, const char* name, const wb_listener* listener);
wb_status wb_world_request_level(wb_world* world, const char* name);
wb_code wb_world_unload_level(wb_world* world, const wb_listener* listener);
wb_code wb_world_unload_airlock(wb_world* world, const wb_listener* listener);
wb_status wb_world_level(const wb_world* world, const char* name, wb_level* level);

size_t wb_world_source_count(const wb_world* world);
wb_code wb_world_set_source(wb_world* world, size_t index, wb_position position);
wb_code wb_world_set_reach(wb_world* world, size_t source, double share);
wb_status wb_world_hold_chunk(wb_world* world, size_t source, const char* name);
void wb_world_clear_source(wb_world* world, size_t index);
wb_status wb_world_set_layer(wb_world* world, const char* name, bool is_on);

typedef struct wb_progress {
  bool is_done;
  float fraction;
  size_t chunks_loading, chunks_failed;
} wb_progress;

wb_code wb_world_update(wb_world* world, const wb_listener* listener);
wb_status wb_world_settle(wb_world* world, const wb_listener* listener);
void wb_world_retry(wb_world* world);
void wb_world_upload_again(wb_world* world);
wb_progress wb_world_progress(const wb_world* world);
wb_status wb_world_ready_around(const wb_world* world, wb_position position, double radius);

bool wb_world_look_for_new_bake(wb_world* world);
bool wb_world_has_new_bake(const wb_world* world);
wb_status wb_world_reload(wb_world* world, void* scratch, size_t size, const wb_listener* listener);

void wb_world_objects(const wb_world* world, const char* type, wb_objects* objects);
wb_object wb_world_find(const wb_world* world, const char* name);
wb_object wb_world_find_id(const wb_world* world, wb_id id);
wb_object wb_world_prefab(const wb_world* world, wb_id id);

/// The id of a prefab, which is not the `wb_id_of` its name.
wb_id wb_prefab_id(const char* name);

wb_status wb_world_resource(const wb_world* world, wb_id id, int32_t kind, wb_resource* resource);
wb_status wb_world_read_in_pieces(const wb_world* world, wb_id id, int32_t kind, wb_reader* reader);

/// A request takes a ticket that holds nothing, and which must then stay where it is until it is
/// released. Releasing one whose request has failed, or that is all zeros, does nothing.
typedef struct wb_ticket {
  uint64_t opaque[12];
} wb_ticket;

wb_status wb_world_request_resource(wb_world* world, wb_id id, int32_t kind, wb_ticket* ticket);
wb_status wb_world_request_prefab(wb_world* world, wb_id id, wb_ticket* ticket);
wb_status wb_world_request_chunk(wb_world* world, const char* name, wb_ticket* ticket);
wb_status wb_ticket_status(const wb_ticket* ticket);
void wb_ticket_release(wb_ticket* ticket);

#ifdef __cplusplus
}
#endif
// NOLINTEND

#endif
