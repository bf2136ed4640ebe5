#include "worldbake/status.hpp"

#include <cstddef>
#include <iterator>

namespace worldbake {
namespace {

struct Wording {
  const char* name;
  const char* meaning;
};

/// The index is a Code.
constexpr Wording wordings[] = {
    {"ok", "all is well"},
    {"file_missing", "the file is missing"},
    {"file_too_short", "the file is cut short"},
    {"read_failed", "the file cannot be read"},
    {"not_baked_data", "the file is not baked data of the kind that its name says"},
    {"newer_format", "the file is in a newer format than this version of worldbake reads"},
    {"wrong_bake", "the file belongs to another bake"},
    {"damaged", "the file is damaged"},
    {"out_of_memory",
     "a buffer is too small; for a world's, required_bytes gives a size that is enough"},
    {"unknown_level", "the world has no such level"},
    {"unknown_chunk", "the loaded level has no such chunk"},
    {"not_loaded", "it is not loaded"},
    {"not_present", "there is no such value"},
    {"wrong_type", "the object is of another type"},
    {"layout_mismatch", "the type has changed; generate the header again and rebuild the game"},
    {"loading", "it is still being loaded"},
    {"dependency_failed", "a chunk that its hard refs need could not be loaded"},
    {"unknown_layer", "the loaded level has no such layer with the key 'enabled'"},
    {"bad_source", "the position or the reach is not valid, or settings.sources must be raised"},
    {"destroyed", "the object has been destroyed"},
    {"stale_handle", "the object has been destroyed or unloaded since it was found"},
    {"not_saved", "only a field with 'saved: true' can be changed"},
    {"out_of_range", "the value is past a min, a max or a max_length, or is not a valid one"},
    {"state_full", "there is no room for the change; raise settings.state_size"},
    {"too_many_spawned", "there are too many spawned objects; raise settings.max_spawned"},
    {"class_storage_full", "the storage for a class is full; raise what the subject names"},
    {"bad_class",
     "the class is a second one for its type, or does not suit its type or its storage"},
    {"busy", "a pass, a query or a listener is running, or the world has a scene already"},
    {"not_a_save", "this is not a saved game"},
    {"write_failed", "the file cannot be written"},
    {"on_demand_full", "there is no room now; release a ticket, or raise settings.on_demand_size"},
    {"not_on_demand", "nothing of that name is baked to load on demand"},
    {"wrong_world", "the save belongs to another world"},
    {"unknown_type", "the world has no such type or component"},
    {"too_many_moved", "too many loaded objects have moved; raise settings.max_moved"},
    {"travellers_full", "only the nearest travellers fit; raise what the subject names"},
    {"wrong_base", "the patch is for another base"},
    {"too_many_patches",
     "a bake takes at most 64 patches; fold some with 'worldbake pack --patch'"},
    {"overlay_misfit", "the overlay does not fit its base"},
};

static_assert(std::size(wordings) == static_cast<std::size_t>(Code::overlay_misfit) + 1);

Wording wording_of(Code code) {
  const auto index = static_cast<std::size_t>(code);
  return index < std::size(wordings) ? wordings[index] : Wording{"unknown", "no such code"};
}

}  // namespace

const char* name_of(Code code) {
  return wording_of(code).name;
}

const char* describe(Code code) {
  return wording_of(code).meaning;
}

Status::Status(Code code, std::string_view subject) : code_(code) {
  if (code != Code::ok) {
    subject.copy(subject_, sizeof(subject_) - 1);
  }
}

}  // namespace worldbake
