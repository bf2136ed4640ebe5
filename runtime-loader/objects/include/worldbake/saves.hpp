#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "worldbake/result.hpp"
#include "worldbake/values/id.hpp"

namespace worldbake {

struct SaveOptions {
  /// Anything of the game's own. It is copied into the save, and comes back as it was.
  std::span<const std::byte> game_bytes{};

  /// If set, the save is a checkpoint save: it holds this id, the changes to the level `resident`
  /// and `game_bytes`, and restoring it puts all else back as it was baked.
  Id checkpoint{};
};

/// Something in a save that this bake cannot take. What it concerns is left as it was baked.
struct Loss {
  enum class Kind : std::uint8_t {
    object,  ///< The bake has no such object, or none that has saved fields.
    field,   ///< The object has no such saved field, or no such component.
    value,   ///< The field cannot hold all of the value, or a ref in it names nothing suitable.
    prefab,  ///< A spawned object's prefab has gone, or its level no longer loads it.
    level,   ///< The level that was being played, or that an object stood in, has gone.
    layer,   ///< The level has no such layer to switch.
  };

  Kind kind = Kind::object;
  Id object;  ///< Zero for a layer, or for the level that was being played.

  /// The `id_of` the name that the save has for the field, level or layer; or an id in the prefab.
  Id name;

  /// For a value, the name that its field has now. It lives as long as the world.
  std::string_view field;

  /// Whether later saves will still hold it, in case a later bake knows it again.
  bool is_kept = false;
};

/// What a save says besides the state of objects.
struct Restored {
  /// The level that was being played, which the game may now load. Empty if there was none, or it
  /// has gone. It lives as long as the world.
  std::string_view level;

  Id checkpoint;                          ///< Zero unless it is a checkpoint save.
  std::span<const std::byte> game_bytes;  ///< Part of the save's own bytes.
  std::size_t loss_count = 0;
};

/// Checks a save and gives the game's own bytes in it, with no need of a world: for a menu of
/// saves. Fails with `not_a_save`, `newer_format`, `file_too_short` or `damaged`.
Result<std::span<const std::byte>> game_bytes_of(std::span<const std::byte> save);

/// Replaces a file in one step. After a crash, a full disk or any other failure, which is
/// `write_failed`, the file is whole: as it was, or as it should be. The path is UTF-8, and the
/// same with `.tmp` is used on the way. No bytes at all are refused with `not_a_save`.
Status write_save_file(std::string_view path, std::span<const std::byte> save);

/// How large a buffer `read_save_file` needs. Fails as that does.
Result<std::size_t> save_file_size(std::string_view path);

/// Reads a save into the start of `buffer`, and gives that part. Fails with `file_missing`,
/// `read_failed`, `out_of_memory`, or as `game_bytes_of` does.
Result<std::span<const std::byte>> read_save_file(std::string_view path,
                                                  std::span<std::byte> buffer);

}  // namespace worldbake
