#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/input/folder/source_folder.hpp"
#include "baker/input/json/record.hpp"

namespace worldbake::baker::gltf {

/// A `.gltf` or `.glb` file, with its buffers. Records and locations point into it. Only one thread
/// at a time may use it, and its methods throw a Damage.
class File {
 public:
  /// `folder` and `diagnostics` must outlive the file.
  File(const SourceFolder& folder, Diagnostics& diagnostics)
      : folder_(folder), diagnostics_(diagnostics) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  /// Reads the file's JSON. It must be glTF 2.0, and require no extension that we lack.
  void open(const std::string& world_path);

  /// Reads the buffers, none of which may be missing or short. Accessors and images need them.
  void read_buffers();

  /// Frees the buffers, and keeps the JSON.
  void drop_buffers();

  const std::string& path() const { return path_; }
  const SourceFolder& folder() const { return folder_; }
  SourceFile& source() { return json_.file; }
  Record root() const { return {Node(json_, json_.documents.front()), "a glTF file"}; }

  /// How many items a top-level list, such as `meshes`, has.
  std::size_t count(std::string_view list) const;

  /// The number in `index`, which must be that of an item of that list.
  std::size_t check_index(std::string_view list, Node index) const;

  /// An item of a top-level list. `number` must be less than the list's count.
  Record item(std::string_view list, std::size_t number) const;
  Record item(std::string_view list, Node index) const {
    return item(list, check_index(list, index));
  }

  /// The bytes of a buffer view, which are decoded if meshopt has compressed them.
  std::string_view view_bytes(std::size_t number) const;

  /// The same for the view that `index` names, which must not be an image's.
  std::string_view geometry_bytes(Node index) const;

  bool is_view_of_image(std::size_t number) const { return is_view_of_image_[number]; }
  /// The world paths of the files that have been read for buffers and images.
  const std::vector<std::string>& other_files() const { return other_files_; }

  std::size_t buffer_bytes() const { return buffer_bytes_; }

  /// The path in an image's `uri`, without its escapes. It gives nothing for an embedded image.
  std::optional<std::string> path_of_image(const Record& image) const;

  /// The bytes of an image, whether it is embedded or in a file of its own.
  std::string read_image(const Record& image) const;

 private:
  std::string_view read_buffer(const Record& buffer, std::string_view binary_chunk);
  std::string read_uri(const Record& owner, std::string_view noun, FileUse use) const;
  std::string path_in_uri(const Record& owner, FileUse use) const;
  std::string_view slice_for(const Record& view) const;

  const SourceFolder& folder_;
  Diagnostics& diagnostics_;
  std::string path_;
  mutable std::vector<std::string> other_files_;
  Tree json_;
  std::deque<std::string> storage_;
  std::string_view binary_chunk_;
  std::vector<std::string_view> buffers_;
  std::vector<bool> is_view_of_image_;
  mutable std::map<std::size_t, std::string> decoded_views_;
  std::size_t buffer_bytes_ = 0;
  mutable std::uint64_t decoded_bytes_ = 0;
};

/// Whether a path has one of glTF's two extensions.
bool is_gltf_path(std::string_view path);

/// Whether an image's bytes are in a buffer or in the JSON.
bool is_embedded(const Record& image);

/// Opens a file for as long as `use` runs. Whatever goes wrong, a Damage included, becomes an error
/// at `place` that names the file, and the result is then false.
bool use_file(const SourceFolder& folder, const std::string& world_path, Location place,
              Diagnostics& diagnostics, const std::function<void(File&)>& use);

}  // namespace worldbake::baker::gltf
