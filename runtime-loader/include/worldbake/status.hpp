#pragma once

#include <cstdint>
#include <string_view>

#include "worldbake/detail/x11_status.hpp"

namespace worldbake {

/// Why something did not work. New codes are only ever added at the end.
enum class Code : std::uint8_t {
  ok,
  file_missing,        ///< There is no such file.
  file_too_short,      ///< The file ends early.
  read_failed,         ///< The file exists, but the system could not read it.
  not_baked_data,      ///< The file does not start with the magic number of its kind.
  newer_format,        ///< The file needs a later version of the runtime.
  wrong_bake,          ///< The file is whole, but belongs to another bake.
  damaged,             ///< A checksum or a check of the contents failed.
  out_of_memory,       ///< The buffer is too small.
  unknown_level,       ///< The world has no level of that name.
  unknown_chunk,       ///< The loaded level has no chunk of that name.
  not_loaded,          ///< Nothing with that id is in memory.
  not_present,         ///< The object has no such component, or the optional link is null.
  wrong_type,          ///< The object is not of that type, nor of one derived from it.
  layout_mismatch,     ///< The type has changed since the game's header was generated.
  loading,             ///< It is wanted, and on its way.
  dependency_failed,   ///< A chunk that this one's hard refs need has failed.
  unknown_layer,       ///< The loaded level has no layer of that name that can be switched.
  bad_source,          ///< There is no such source, or the position is not finite.
  destroyed,           ///< The object has been destroyed.
  stale_handle,        ///< The object has been destroyed or unloaded since it was found.
  not_saved,           ///< There is no such field that is marked `saved`.
  out_of_range,        ///< The value is past a bound of its field.
  state_full,          ///< There is no room to record the change.
  too_many_spawned,    ///< There is no room for another spawned object.
  class_storage_full,  ///< There is no room for an instance of the game's class.
  bad_class,           ///< A class is registered twice, or does not suit its type or storage.
  busy,                ///< The call cannot be made from here, or the world has a scene already.
  not_a_save,          ///< The bytes do not start with the magic number of a save.
  write_failed,        ///< The file could not be written, and is as it was.
  on_demand_full,      ///< There is no room now for what a ticket asks for.
  not_on_demand,       ///< Nothing of that name can be loaded on demand.
  wrong_world,         ///< The save is another world's.
  unknown_type,        ///< The world has no type or component of that name.
  too_many_moved,      ///< There is no room to keep another object away from where it was baked.
  travellers_full,     ///< More objects have gathered than the room for travellers holds.
  wrong_base,          ///< The patch was made for another bake than the one that it is put on.
  too_many_patches,    ///< There are `PackFiles::most_patches` already.
  overlay_misfit,      ///< The overlay does not fit its base, or an overlay before it.
};

/// The code's own name, such as `"file_missing"`.
const char* name_of(Code code);

/// A sentence for people that says what the code means, without a full stop.
const char* describe(Code code);

/// The outcome of a call: a code, and the file, level or type concerned. True means success.
class [[nodiscard]] Status {
 public:
  Status() = default;

  /// Copies up to 62 bytes of `subject`.
  explicit Status(Code code, std::string_view subject = {});

  bool ok() const { return code_ == Code::ok; }
  explicit operator bool() const { return ok(); }
  Code code() const { return code_; }
  const char* name() const { return name_of(code_); }

  /// What the failure concerns, or empty text. It lives as long as this status.
  const char* subject() const { return subject_; }

 private:
  Code code_ = Code::ok;
  char subject_[63] = {};
};

}  // namespace worldbake
