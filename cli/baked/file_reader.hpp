#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/baked/baked_source.hpp"
#include "cli/baked/buffer.hpp"
#include "cli/baked/names.hpp"
#include "runtime-loader/decoding/decoder.hpp"

namespace worldbake::cli {

struct ListedFile {
  detail::FileName name;
  std::uint64_t size = 0;
};

/// A file's head, whole, checked and in memory.
struct FileHead {
  detail::FileName name;
  Buffer memory;
  detail::Head head;
  std::uint64_t file_size = 0;  ///< If the head is cut, this is the size of its root.
  std::vector<ListedFile> fragments{};

  /// The files that hold a large level's names.
  std::vector<detail::FileName> name_files() const;
};

/// Reads parts of baked files into the heap with the runtime's own decoder, so that a tool can look
/// at a world of any size a piece at a time. Every failure is a BadInput that names the file.
class FileReader final : public Files {
 public:
  /// Reads the files of a bake. `source` must outlive the reader.
  explicit FileReader(SourceFiles& source) : FileReader(source, source.files()) {}

  /// Reads `files`, which are made from those of `source`.
  FileReader(const SourceFiles& source, Files& files) : source_(&source), files_(&files) {}

  /// Reads one file in place of any name that has no hash. What that leads to is sought beside it.
  explicit FileReader(std::filesystem::path only_file) : only_file_(std::move(only_file)) {}

  Code read(std::string_view name, std::uint64_t offset, std::span<std::byte> target) override;

  std::string path_of(std::string_view name) const;

  /// Throws unless `status` is a success. The status's subject must be a file.
  void require(const Status& status) const;

  /// Unless the condition `holds`, throws the failure `otherwise` for that file.
  void expect(bool holds, const detail::FileName& name, Code otherwise = Code::damaged) const {
    require(Status(holds ? Code::ok : otherwise, name.view()));
  }

  /// The size of the buffer that a game needs for the world.
  std::size_t buffer_size();
  Buffer world_buffer();

  FileHead head(detail::FileName name);

  /// Like `head`, except that for a head which is cut this gives its root.
  FileHead stored_head(detail::FileName name);

  Buffer blob(detail::FileName name, const detail::BlobRecord& record);

  /// Reads a page, and checks it in full. With no schema, only its tables are checked, and only
  /// they may be read. A page that takes shared values then lacks them.
  Buffer page(detail::FileName name, const detail::BlobRecord& record,
              const detail::SchemaView* schema);

  /// Adds what the file's NAME section and its files of names list. A merged file has the names of
  /// those that it is made from.
  void add_names(const FileHead& file, Names& names);

 private:
  detail::Decoder& decoder_for(std::uint64_t scratch_size, std::size_t type_count);

  const SourceFiles* source_ = nullptr;
  Files* files_ = nullptr;
  std::filesystem::path only_file_;
  Buffer decoder_memory_;
  detail::Decoder decoder_;
  std::size_t type_count_ = 0;
};

}  // namespace worldbake::cli
