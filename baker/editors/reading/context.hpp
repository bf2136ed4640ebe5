#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "baker/base/support/limits.hpp"
#include "baker/base/support/memory_pool.hpp"
#include "baker/cache/cache.hpp"
#include "baker/editors/content/content.hpp"
#include "baker/editors/reading/documents.hpp"
#include "baker/input/gltf/file.hpp"

namespace worldbake::baker::editors {

/// What the readers of editor files share. Any thread may call any method.
class Context {
 public:
  Context(const SourceFolder& folder, Cache& cache, Diagnostics& diagnostics)
      : folder_(folder),
        cache_(cache),
        diagnostics_(diagnostics),
        documents_(folder, diagnostics) {}

  const SourceFolder& folder() const { return folder_; }
  Diagnostics& diagnostics() const { return diagnostics_; }
  Documents& documents() { return documents_; }

  /// An unopened glTF file that lasts as long as the context, since levels point into it.
  gltf::File& add_gltf_file();

  /// The world paths of all the files that have been parsed. Call it when reading has ended.
  std::vector<std::string> files_parsed() const;

  /// The world path of a file that the bake can do without. If it is missing or may not be
  /// read, warns of that and of the `outcome`.
  std::optional<std::string> find_or_warn(std::string_view written, Location place, FileUse use,
                                          std::string_view outcome) const;

  /// The same for a part of a level. If that exists but may not be read, it is an error, since the
  /// level would otherwise be baked without something that its editor shows.
  std::optional<std::string> find_part(std::string_view written, Location place, FileUse use,
                                       std::string_view outcome) const;

  /// Finds the image whose path is the value of `key`. An image that cannot be decoded gives a
  /// warning and an empty result.
  ImageFile image(const Record& owner, std::string_view key);

  /// Notes that `what`, which is a plural noun, are not baked.
  void ignore(Location place, std::string_view what);

  /// Warns of all that was ignored, once for each kind and file.
  void report_ignored();

 private:
  struct Decoded {
    Pair size{};
    std::string failure;
  };

  Decoded measure_image(const std::string& world_path);

  const SourceFolder& folder_;
  Cache& cache_;
  Diagnostics& diagnostics_;
  Documents documents_;
  OnceByPath<Decoded> images_;
  /// This bounds the memory of the images that are being decoded.
  MemoryPool memory_{baker::limits::cooking_memory};
  std::mutex mutex_;
  std::deque<gltf::File> gltf_files_;
  std::map<std::pair<std::string, std::string>, Location> ignored_;
};

/// Reads the colour that is the value of `key`, unless the value is empty. A bad colour throws a
/// Damage.
std::optional<Color> color_of(const Record& owner, std::string_view key);

/// The numbers that are the values of two keys.
Pair pair_of(const Record& owner, std::string_view x, std::string_view y, double fallback = 0);

}  // namespace worldbake::baker::editors
