// Opens a world, with the game's functions as its jobs and its observer.

#include "runtime-loader/c/conversions.hpp"

namespace worldbake::c {
namespace {

static_assert(WB_EVENT_FAILED == static_cast<int>(ChunkEvent::Kind::failed));
static_assert(WB_OBJECTS_REPLACED == static_cast<int>(ObjectEvent::Kind::replaced));

class Callbacks final : public Jobs, public Observer {
 public:
  explicit Callbacks(const wb_open_options* options)
      : options_(options != nullptr ? *options : wb_open_options{}),
        observer_(options_.observer != nullptr ? *options_.observer : wb_observer{}) {}

  OpenOptions open_options() {
    return {options_.submit != nullptr ? this : nullptr,
            std::max(options_.parallel_jobs, 1U),
            options_.observer != nullptr ? this : nullptr,
            {expectation_of(options_.types), options_.type_count}};
  }

  void submit(Job job) override {
    options_.submit(options_.submit_context, job.function, job.argument);
  }

  void on_chunk(const ChunkEvent& event) override { tell(observer_.on_chunk, to_c(event)); }

  void on_resource(const ResourceEvent& event) override {
    tell(observer_.on_resource,
         wb_resource_event{to_c(event.resource), to_c(event.kind), to_c(event.status)});
  }

  void on_objects(const ObjectEvent& event) override {
    if (observer_.on_objects == nullptr) {
      return;
    }
    std::array<wb_entity, 64> objects;
    std::size_t count = 0;
    for (const Entity& entity : event.objects) {
      objects[count++] = to_c(entity);
    }
    tell(observer_.on_objects, wb_object_event{to_c(event.kind), objects.data(), count});
  }

  Upload begin_upload(const Resource& resource) override {
    wb_upload upload{};
    tell(observer_.begin_upload, to_c(resource), &upload);
    return {upload.handle, memory_at(upload.memory, upload.size)};
  }

  void upload_piece(const Resource& resource, const Piece& piece) override {
    const wb_piece plain{piece.offset, to_c(piece.bytes)};
    tell(observer_.upload_piece, to_c(resource), &plain);
  }

  void end_upload(const Resource& resource) override { tell(observer_.end_upload, to_c(resource)); }
  void release(const Resource& resource) override { tell(observer_.release, to_c(resource)); }

 private:
  template <class Function, class Subject, class... More>
  void tell(Function function, const Subject& subject, More... more) const {
    if (function != nullptr) {
      function(observer_.context, &subject, more...);
    }
  }

  wb_open_options options_;
  wb_observer observer_;
};

struct OpenWorld {
  Kept<World> world;
  Callbacks callbacks;
};

}  // namespace

wb_chunk_event to_c(const ChunkEvent& event) {
  return {to_c(event.chunk), to_c(event.kind), to_c(event.status)};
}

World& world_in(const wb_world* world) {
  return *held_in<OpenWorld>(world).world.get();
}

extern "C" {

wb_status wb_required_bytes(wb_files* files, const wb_open_options* options, size_t* size) {
  return give(required_bytes(files_in(files), Callbacks(options).open_options()), size);
}

wb_status wb_world_open(wb_world* world, wb_files* files, void* buffer, size_t size,
                        const wb_open_options* options) {
  OpenWorld& opened = *new (place_in<OpenWorld>(world)) OpenWorld{{}, Callbacks(options)};
  return to_c(opened.world.take(
      World::open(files_in(files), memory_at(buffer, size), opened.callbacks.open_options())));
}

void wb_world_close(wb_world* world) {
  held_in<OpenWorld>(world).world.end();
}

}  // extern "C"
}  // namespace worldbake::c
