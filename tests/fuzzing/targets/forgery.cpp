#include "tests/fuzzing/targets/forgery.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include <zstd.h>

#include "formats/file/directory.hpp"
#include "formats/file/file_name.hpp"
#include "formats/page/lane_decoding.hpp"
#include "formats/saves/scene_records.hpp"
#include "formats/schema/layout_hash.hpp"
#include "runtime-loader/level/manifest.hpp"

namespace worldbake::test {
namespace {

using namespace detail;

/// Room for a page or a resource to be far larger than the one that it replaces.
constexpr std::uint32_t spare_bytes = 8192;

FileHeader& header_of(std::string& file) {
  return *reinterpret_cast<FileHeader*>(file.data());
}

void seal(std::string& file) {
  const std::string_view head = std::string_view(file).substr(0, header_of(file).head_size);
  header_of(file).head_checksum = hash(head.substr(std::min(checksummed_from, head.size())));
}

std::optional<Head> head_of(std::string& file) {
  seal(file);
  return Head::open(bytes_of(std::string_view(file).substr(0, header_of(file).head_size)));
}

/// Gives nothing if the head is not valid.
template <class Record>
std::span<Record> table(std::string& file, Tag tag) {
  const std::optional<Head> head = head_of(file);
  const std::span<const Record> found = head ? head->table<Record>(tag) : std::span<const Record>();
  return {const_cast<Record*>(found.data()), found.size()};
}

void compress_blobs(std::string& file) {
  std::string stored_blobs;
  const auto compress = [&](BlobRecord& blob) {
    std::string stored =
        file.substr(std::min<std::uint64_t>(blob.offset, file.size()), blob.stored_size);
    if (blob.encoding == Encoding::packed) {
      blob.scratch_size = static_cast<std::uint32_t>(stored.size() + plane_overrun);
      stored = zstd_frame(stored);
    } else if (blob.encoding == Encoding::frames || blob.encoding == Encoding::in_place) {
      stored = zstd_frame(stored);
      blob.scratch_size = static_cast<std::uint32_t>(stored.size());
      stored.insert(0, text_of(std::as_bytes(std::span(&blob.scratch_size, 1))));
    }
    blob.offset = file.size() + stored_blobs.size();
    blob.stored_size = static_cast<std::uint32_t>(stored.size());
    blob.memory_size = std::min(blob.memory_size, spare_bytes);
    blob.checksum = hash(stored);
    stored_blobs += stored;
  };
  std::ranges::for_each(table<BlobRecord>(file, Tag::pages), compress);
  std::ranges::for_each(table<BlobRecord>(file, Tag::names), compress);
  std::ranges::for_each(table<ResourceRecord>(file, Tag::resources), compress,
                        &ResourceRecord::blob);
  file += stored_blobs;
  header_of(file).file_size = std::max<std::uint64_t>(file.size(), header_of(file).file_size);
}

void hash_layouts(std::string& file) {
  const std::optional<Head> head = head_of(file);
  const std::optional<Manifest> manifest = head ? Manifest::open(*head) : std::nullopt;
  if (!manifest) {
    return;
  }
  const std::span<TypeRecord> types = table<TypeRecord>(file, Tag::types);
  std::vector<std::byte> scratch(types.size() * LayoutHasher::scratch_per_type);
  LayoutHasher hasher(manifest->schema, scratch);
  for (std::uint32_t type = 0; type < types.size(); ++type) {
    types[type].layout_hash = hasher.layout_hash(type);
  }
}

/// Makes a level's directory say what a chunk or resource file says of itself.
void copy_records(std::string& file, std::uint64_t key, std::string& level) {
  const std::span<BlobRecord> own_pages = table<BlobRecord>(file, Tag::pages);
  for (ChunkRecord& chunk : table<ChunkRecord>(level, Tag::chunks)) {
    if (chunk.key == key && !own_pages.empty()) {
      chunk.pages.of(table<BlobRecord>(level, Tag::pages)).front() = own_pages.front();
      chunk.file_size = file.size();
    }
  }
  const std::span<ResourceRecord> own = table<ResourceRecord>(file, Tag::resources);
  for (ResourceRecord& resource : table<ResourceRecord>(level, Tag::resources)) {
    const auto found = std::ranges::find(own, resource.id, &ResourceRecord::id);
    if (resource.file == key && found != own.end()) {
      resource.blob = found->blob;
    }
  }
}

template <class Record>
std::uint32_t count_in(std::string& file, Tag tag) {
  return static_cast<std::uint32_t>(table<Record>(file, tag).size());
}

void update_manifest(FileContents& bake) {
  std::string& manifest = bake.at("manifest.wbm");
  table<WorldRecord>(manifest, Tag::world).front().scratch_size = spare_bytes;
  for (LevelRecord& record : table<LevelRecord>(manifest, Tag::levels)) {
    std::string& level = bake.at(std::string(FileName(FileKind::level, record.file).view()));
    record.chunk_count = count_in<ChunkRecord>(level, Tag::chunks);
    record.page_count = count_in<BlobRecord>(level, Tag::pages);
    record.resource_count = count_in<ResourceRecord>(level, Tag::resources);
    record.fixed_bytes += spare_bytes;
    record.head_size = header_of(level).head_size;
    record.head_checksum = header_of(level).head_checksum;
  }
  SceneRecord& scene = table<SceneRecord>(manifest, Tag::scene).front();
  std::string& objects = bake.at(std::string(FileName(FileKind::objects, scene.file).view()));
  scene.rule_count = count_in<RuleRecord>(objects, Tag::rules);
  scene.head_size = header_of(objects).head_size;
  scene.head_checksum = header_of(objects).head_checksum;
  seal(manifest);
}

/// How many bytes other than zero they have in the same places. None if they are of two kinds.
std::size_t likeness(std::string_view one, std::string_view other) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < std::min(one.size(), other.size()); ++at) {
    count += one[at] == other[at] && one[at] != 0 ? 1U : 0U;
  }
  return one.substr(0, 4) == other.substr(0, 4) ? count : 0;
}

}  // namespace

std::string forge(std::string_view file, FileContents& bake) {
  const auto found = std::ranges::max_element(
      bake, {}, [&](const auto& each) { return likeness(file, each.second); });
  if (file.size() < sizeof(FileHeader) || likeness(file, found->second) == 0) {
    return "";
  }
  std::string& forged = found->second = file;
  const FileName name = *FileName::parse(found->first);
  if (name.kind() == FileKind::manifest) {
    hash_layouts(forged);
  } else if (name.kind() == FileKind::chunk || name.kind() == FileKind::resources) {
    compress_blobs(forged);
    for (auto& [other_name, other] : bake) {
      if (header_of(other).kind == FileKind::level) {
        copy_records(forged, name.content_hash(), other);
      }
    }
  }
  seal(forged);
  if (name.kind() != FileKind::manifest) {
    update_manifest(bake);
  }
  return found->first;
}

void edit_tables(std::string_view edits, FileContents& bake) {
  std::string& manifest = bake.at("manifest.wbm");
  const std::span<LevelRecord> levels = table<LevelRecord>(manifest, Tag::levels);
  std::vector<std::string*> files;
  for (const LevelRecord& level : levels) {
    files.push_back(&bake.at(std::string(FileName(FileKind::level, level.file).view())));
  }
  SceneRecord& scene = table<SceneRecord>(manifest, Tag::scene).front();
  std::string& objects = bake.at(std::string(FileName(FileKind::objects, scene.file).view()));
  files.insert(files.end(), {&manifest, &objects});
  for (; edits.size() >= 4; edits.remove_prefix(4)) {
    std::string& file = *files[static_cast<unsigned char>(edits[0]) % files.size()];
    const std::size_t place = load<std::uint16_t>(bytes_of(edits).data() + 1);
    file[sizeof(FileHeader) + place % (header_of(file).head_size - sizeof(FileHeader))] = edits[3];
  }
  for (std::size_t level = 0; level < levels.size(); ++level) {
    seal(*files[level]);
    levels[level].head_checksum = header_of(*files[level]).head_checksum;
  }
  seal(objects);
  scene.head_checksum = header_of(objects).head_checksum;
  seal(manifest);
}

std::string zstd_frame(std::string_view bytes) {
  static const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                               ZSTD_freeCCtx);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  frame.resize(
      ZSTD_compressCCtx(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size(), 1));
  return frame;
}

}  // namespace worldbake::test
