#pragma once

#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/input/folder/source_folder.hpp"
#include "baker/input/json/record.hpp"

namespace worldbake::baker::gltf {

/// A `.gltf` or `.glb` file, with its buffers. Records and locations point into it.
class File {
 public:
  File() = default;
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  /// Reads the file that is asked for at `place`. Throws a Damage if it is not glTF 2, if a buffer
  /// is missing or short, or if its geometry is compressed.
  void open(const SourceFolder& folder, const std::string& world_path, Location place,
            Diagnostics& diagnostics);

  /// Frees the buffers, and keeps the JSON.
  void drop_buffers();

  SourceFile& source() { return json_.file; }
  Record root() const { return {Node(json_, json_.documents.front()), "a glTF file"}; }

  /// How many items a top-level list, such as `meshes`, has.
  std::size_t count(std::string_view list) const;

  /// The number in `index`. Throws a Damage unless that list has such an item.
  std::size_t check_index(std::string_view list, Node index) const;

  /// The item of a top-level list that `index` names.
  Record item(std::string_view list, Node index) const;

  /// The bytes of the buffer that `index` names.
  std::string_view buffer(Node index) const { return buffers_[check_index("buffers", index)]; }

  std::size_t buffer_bytes() const { return buffer_bytes_; }

 private:
  std::string_view read_buffer(const Record& buffer, std::string_view binary_chunk,
                               const SourceFolder& folder, Diagnostics& diagnostics);

  Tree json_;
  std::deque<std::string> storage_;
  std::vector<std::string_view> buffers_;
  std::size_t buffer_bytes_ = 0;
};

/// Opens a file for as long as `use` runs. Whatever goes wrong, a Damage included, becomes an error
/// at `place` that names the file, and the result is then false.
bool use_file(const SourceFolder& folder, const std::string& world_path, Location place,
              Diagnostics& diagnostics, const std::function<void(const File&)>& use);

}  // namespace worldbake::baker::gltf
