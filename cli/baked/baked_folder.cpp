#include "cli/baked/baked_folder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/program/command.hpp"
#include "formats/file/memory_plan.hpp"
#include "runtime-loader/files/open_pack.hpp"

namespace worldbake::cli {

using detail::ChunkRecord;
using detail::FileKind;
using detail::LevelRecord;

bool BakedLevel::is_prefab(const ChunkRecord& chunk) const {
  return directory.find_prefab({chunk.key}) == &chunk;
}

detail::FileName BakedLevel::file_of(const ChunkRecord& chunk) const {
  return is_prefab(chunk) ? detail::file_of_prefab(chunk, record->file)
                          : detail::FileName(FileKind::chunk, chunk.key);
}

detail::Manifest open_manifest(const FileHead& file, const FileReader& reader) {
  const std::optional<detail::Manifest> manifest = detail::Manifest::open(file.head);
  const Buffer scratch(manifest ? detail::plan::scratch_bytes({}, manifest->schema.types.size())
                                : 0);
  const bool is_valid = manifest && manifest->has_true_layout_hashes(scratch.bytes());
  reader.expect(is_valid, file.name);
  return *manifest;
}

detail::Directory open_directory(const FileHead& file, const FileReader& reader) {
  const std::optional<detail::Directory> directory = detail::Directory::open(file.head);
  reader.expect(directory.has_value(), file.name);
  return *directory;
}

BakedFolder::BakedFolder(const BakedSource& source)
    : path_(source.path),
      source_(source),
      reader_(source_),
      manifest_file_(reader_.head({})),
      manifest_(open_manifest(manifest_file_, reader_)) {}

void BakedFolder::require_whole_world() const {
  if (is_overlay()) {
    throw BadInput(path_, "this is an overlay; name its base, and give this with --overlay");
  }
}

std::uint64_t BakedFolder::identity() {
  std::uint64_t bake = 0;
  reader_.require(Status(detail::identify_bake(reader_, bake), manifest_file_.name.view()));
  return bake;
}

std::vector<const LevelRecord*> BakedFolder::level_records() const {
  std::vector<const LevelRecord*> records;
  for (const LevelRecord& record : manifest_.levels) {
    records.push_back(&record);
  }
  std::ranges::stable_sort(records, {},
                           [&](const LevelRecord* record) { return manifest_.name_of(*record); });
  return records;
}

const BakedLevel& BakedFolder::level(const LevelRecord& record) {
  if (const auto known = levels_.find(&record); known != levels_.end()) {
    return known->second;
  }
  const LevelRecord& first = manifest_.levels.front();
  const BakedLevel* resident = &record != &first ? &level(first) : nullptr;
  FileHead file = reader_.head({FileKind::level, record.file});
  const bool belongs = file.head.header().head_checksum == record.head_checksum;
  reader_.expect(belongs, file.name, Code::wrong_bake);
  const detail::Directory directory = open_directory(file, reader_);
  Names names(resident != nullptr ? &resident->names : nullptr);
  reader_.add_names(file, names);
  Names bare_names(resident != nullptr ? &resident->bare_names : nullptr);
  for (const ChunkRecord& prefab : directory.prefabs) {
    bare_names.add({prefab.key}, prefab.name.of(directory.text));
  }
  BakedLevel opened{
      manifest_.name_of(record), &record, std::move(file), directory, std::move(names),
      std::move(bare_names),     resident};
  return levels_.emplace(&record, std::move(opened)).first->second;
}

const BakedLevel& BakedFolder::level(std::string_view name) {
  if (const LevelRecord* record = manifest_.find_level(name)) {
    return level(*record);
  }
  std::vector<std::string_view> names;
  for (const LevelRecord* record : level_records()) {
    names.push_back(manifest_.name_of(*record));
  }
  const std::string hint = baker::did_you_mean(name, names);
  throw BadInput(path_, fmt::format("there is no level {}{}", baker::quote(name),
                                    hint.empty() ? "; it has " + baker::listed(names) : hint));
}

BakedChunk BakedFolder::load(const BakedLevel& level, const ChunkRecord& chunk) {
  BakedChunk loaded{{}, {}, Names(&level.names)};
  const detail::FileName file = level.file_of(chunk);
  if (!level.is_prefab(chunk)) {
    reader_.add_names(reader_.head(file), loaded.names);
  }
  for (const detail::BlobRecord& record : chunk.pages.of(level.directory.pages)) {
    const Buffer& page = loaded.pages.emplace_back(reader_.page(file, record, &manifest_.schema));
    for (const Object object : Page(manifest_.schema, page.page()).objects()) {
      loaded.objects.push_back(object);
    }
  }
  return loaded;
}

Buffer BakedFolder::load(const detail::ResourceRecord& resource) {
  return reader_.blob({FileKind::resources, resource.file}, resource.blob);
}

}  // namespace worldbake::cli
