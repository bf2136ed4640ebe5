#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "baker/base/support/limits.hpp"
#include "baker/base/support/memory_pool.hpp"
#include "baker/cache/cache.hpp"
#include "baker/editors/content/map_summary.hpp"
#include "baker/editors/reading/documents.hpp"
#include "baker/input/gltf/file.hpp"

namespace worldbake::baker::editors {

/// What the readers of editor files share. Any thread may call any method.
class Context {
 public:
  Context(const SourceFolder& folder, Cache& cache, SkippedMaps skipped, Diagnostics& diagnostics)
      : shared_(std::make_shared<Shared>(folder, cache, std::move(skipped), diagnostics)),
        diagnostics_(diagnostics) {}

  /// A context that shares the files of `whole`, and keeps its own messages apart.
  Context(const Context& whole, Diagnostics& own) : shared_(whole.shared_), diagnostics_(own) {}

  const SourceFolder& folder() const { return shared_->folder; }
  Diagnostics& diagnostics() const { return diagnostics_; }
  Documents& documents() { return shared_->documents; }

  /// What the last bake found in the map at this path, if that is not to be read. Otherwise null.
  const MapSummary* summary_of(std::string_view world_path) const;

  /// The file that places in a document are in, even if that is not parsed.
  const SourceFile& file_at(const std::string& world_path);

  /// An unopened glTF file that lasts as long as the context, since levels point into it.
  gltf::File& add_gltf_file();

  /// The world paths of all the files that have been parsed. Call it when reading has ended.
  std::vector<std::string> files_parsed() const;

  /// The world path of a file that the bake can do without. If it is missing or may not be
  /// read, warns of that and of the `outcome`.
  std::optional<std::string> find_or_warn(std::string_view written, Location place, FileUse use,
                                          std::string_view outcome,
                                          Warning kind = Warning::missing_file) const;

  /// The same for a part of a level. If that exists but may not be read, it is an error, since the
  /// level would otherwise be baked without something that its editor shows.
  std::optional<std::string> find_part(std::string_view written, Location place, FileUse use,
                                       std::string_view outcome) const;

  /// Finds the image whose path is the value of `key`. An image that cannot be decoded gives a
  /// warning and an empty result.
  ImageFile image(const Record& owner, std::string_view key);

  /// All that `image` takes from the file at a world path.
  Digest digest_of_image(const std::string& world_path);

  /// The world paths of the files that those two have looked at. Call it when reading has ended.
  std::vector<std::string> images() const;

  /// Notes a warning that is to be given once for each file, at the first place that has it.
  void warn_once(Warning kind, Location place, std::string text);

  /// Warns once that `what`, which is a plural noun, are not baked.
  void ignore(Location place, std::string_view what);

  /// The warnings that those two have noted. Call it when reading has ended.
  std::vector<WarningAt<Location>> warnings_once() const;

  /// Gives those warnings.
  void report_warnings();

  /// Notes a Tiled object types file that the world includes. Its types apply to all maps.
  void add_object_types_file(const std::string& world_path);

  /// Ask for these only once all the included files have been opened.
  const std::set<std::string>& object_types_files() const { return shared_->object_types_files; }

 private:
  struct Decoded {
    Pair size{};
    std::string failure;
  };

  struct Shared {
    Shared(const SourceFolder& sources, Cache& results, SkippedMaps maps, Diagnostics& diagnostics)
        : folder(sources),
          cache(results),
          skipped(std::move(maps)),
          documents(sources, results, diagnostics) {}

    const SourceFolder& folder;
    Cache& cache;
    SkippedMaps skipped;
    Documents documents;
    OnceByPath<Decoded> images;
    OnceByPath<Decoded> embedded_images;
    /// This bounds the memory of the images that are being decoded.
    MemoryPool memory{baker::limits::cooking_memory};
    std::mutex mutex;
    std::deque<gltf::File> gltf_files;
    std::set<std::string> object_types_files;
  };

  ImageFile embedded_image(std::string_view written, Location place);
  const Decoded& measured_image(const std::string& world_path);
  Decoded measure_image(const std::string& world_path);

  std::shared_ptr<Shared> shared_;
  Diagnostics& diagnostics_;
  /// The key is a file's name and a warning.
  std::map<std::tuple<std::string, Warning, std::string>, Location> warnings_;
};

/// Reads the colour that is the value of `key`, unless the value is empty. A bad colour throws a
/// Damage.
std::optional<Color> color_of(const Record& owner, std::string_view key);

/// The texts in the list that is the value of `key`.
std::vector<std::string_view> texts_of(const Record& owner, std::string_view key);

/// The numbers that are the values of two keys.
Pair pair_of(const Record& owner, std::string_view x, std::string_view y, double fallback = 0);

}  // namespace worldbake::baker::editors
