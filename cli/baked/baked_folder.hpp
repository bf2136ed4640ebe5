#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cli/baked/file_reader.hpp"
#include "formats/file/directory.hpp"
#include "formats/overlays/overlay_records.hpp"
#include "runtime-loader/level/manifest.hpp"
#include "worldbake/page.hpp"

namespace worldbake::cli {

/// A level's directory, with none of its chunks.
struct BakedLevel {
  std::string_view name;
  const detail::LevelRecord* record = nullptr;
  FileHead file;
  detail::Directory directory;
  Names names;  ///< Of its resources and prefabs, and those of the resident level.
  /// These are the prefabs' names, which are kept even when other names are stripped.
  Names bare_names;
  const BakedLevel* resident = nullptr;  ///< This is null for the resident level itself.

  bool is_prefab(const detail::ChunkRecord& chunk) const;

  /// The file that holds the pages of one of the level's chunks or prefabs.
  detail::FileName file_of(const detail::ChunkRecord& chunk) const;

  std::string_view name_of(const detail::ChunkRecord& chunk) const {
    return chunk.name.of(directory.text);
  }
};

/// A chunk or a prefab in memory.
struct BakedChunk {
  std::vector<Buffer> pages;
  std::vector<Object> objects;
  Names names;
};

/// A bake in a folder or a pack, open for a tool. Every failure is a BadInput that names the file.
class BakedFolder {
 public:
  /// Reads the manifest.
  explicit BakedFolder(const BakedSource& source);

  const std::string& path() const { return path_; }
  const SourceFiles& source() const { return source_; }
  FileReader& reader() { return reader_; }
  const FileHead& manifest_file() const { return manifest_file_; }
  const detail::Manifest& manifest() const { return manifest_; }
  std::string_view world_name() const { return manifest_.world.name.of(manifest_.schema.text); }

  bool is_overlay() const { return detail::is_overlay(manifest_file_.head); }

  /// Refuses an overlay, for a command whose answer depends on its base.
  void require_whole_world() const;

  /// The hash by which packs and patches know this bake.
  std::uint64_t identity();

  /// Every level's record, including the resident level's, sorted by name.
  std::vector<const detail::LevelRecord*> level_records() const;

  /// Reads a level's directory once, and keeps it.
  const BakedLevel& level(const detail::LevelRecord& record);

  /// Finds a level by a name that the user typed, and reads it likewise.
  const BakedLevel& level(std::string_view name);

  BakedChunk load(const BakedLevel& level, const detail::ChunkRecord& chunk);
  Buffer load(const detail::ResourceRecord& resource);

 private:
  std::string path_;
  SourceFiles source_;
  FileReader reader_;
  FileHead manifest_file_;
  detail::Manifest manifest_;
  std::map<const detail::LevelRecord*, BakedLevel> levels_;
};

/// The manifest in a file's head, checked as a game checks it.
detail::Manifest open_manifest(const FileHead& file, const FileReader& reader);

/// The directory in a file's head, checked as a game checks it.
detail::Directory open_directory(const FileHead& file, const FileReader& reader);

}  // namespace worldbake::cli
