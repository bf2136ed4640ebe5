#include "worldbake/resource_reader.hpp"

#include <algorithm>
#include <array>

#include "formats/file/block_checksums.hpp"
#include "formats/resources/sound_records.hpp"
#include "runtime-loader/world/world_state.hpp"
#include "worldbake/world.hpp"

namespace worldbake {
namespace {

using detail::checked_block_size;

/// Reads and checks the blocks of one blob.
class BlockReader {
 public:
  BlockReader(const detail::BakedFile& file, std::uint64_t offset, std::uint64_t size,
              std::uint64_t checksum, std::uint64_t end_block)
      : file_(file), offset_(offset), size_(size), checksum_(checksum), end_block_(end_block) {}

  /// Fills `target`, which is whole blocks unless it goes to the end of the blob.
  Code read(std::uint64_t block, std::span<std::byte> target) {
    Code code = file_.read(offset_ + block * checked_block_size, target);
    for (; code == Code::ok && !target.empty(); ++block) {
      const std::span bytes = target.first(std::min(target.size(), checked_block_size));
      code = fetch_checksum(block);
      if (code == Code::ok && checksums_[static_cast<std::size_t>(block - first_known_)] !=
                                  detail::block_checksum(bytes, checksum_, block)) {
        code = Code::damaged;
      }
      target = target.subspan(bytes.size());
    }
    return code;
  }

  /// Fills `target` from inside one block, by way of a copy of all of that block.
  Code read_part(std::uint64_t block, std::size_t start, std::span<std::byte> target) {
    std::byte whole[checked_block_size];
    const auto size = std::min<std::uint64_t>(sizeof(whole), size_ - block * checked_block_size);
    const Code code = read(block, {whole, static_cast<std::size_t>(size)});
    if (code == Code::ok) {
      std::copy_n(whole + start, target.size(), target.data());
    }
    return code;
  }

 private:
  Code fetch_checksum(std::uint64_t block) {
    if (block - first_known_ < known_count_) {
      return Code::ok;
    }
    first_known_ = block;
    known_count_ = std::min<std::uint64_t>(checksums_.size(), end_block_ - block);
    const std::span wanted = std::span(checksums_).first(static_cast<std::size_t>(known_count_));
    return file_.read(offset_ + size_ + block * sizeof(std::uint64_t),
                      std::as_writable_bytes(wanted));
  }

  const detail::BakedFile& file_;
  std::uint64_t offset_;
  std::uint64_t size_;
  std::uint64_t checksum_;
  std::uint64_t end_block_;
  std::array<std::uint64_t, 256> checksums_{};
  std::uint64_t first_known_ = 0;
  std::uint64_t known_count_ = 0;
};

}  // namespace

Status ResourceReader::read(std::uint64_t offset, std::span<std::byte> target) const {
  if (offset > size() || target.size() > size() - offset) {
    return Status(Code::out_of_range);
  }
  const detail::BakedFile file(*files_, {detail::FileKind::resources, file_});
  offset += start_;
  const std::uint64_t end = offset + target.size();
  BlockReader blocks(file, file_offset_, stored_size_, checksum_,
                     (end + checked_block_size - 1) / checked_block_size);
  Code code = Code::ok;
  while (code == Code::ok && !target.empty()) {
    const std::uint64_t block = offset / checked_block_size;
    const auto start = static_cast<std::size_t>(offset % checked_block_size);
    const std::size_t whole_blocks =
        end == stored_size_ ? target.size() : target.size() - target.size() % checked_block_size;
    const bool is_whole = start == 0 && whole_blocks != 0;
    const std::span next =
        target.first(is_whole ? whole_blocks : std::min(target.size(), checked_block_size - start));
    code = is_whole ? blocks.read(block, next) : blocks.read_part(block, start, next);
    offset += next.size();
    target = target.subspan(next.size());
  }
  return file.explain(code);
}

Result<ResourceReader> World::read_in_pieces(Id id, ResourceKind kind) const {
  const detail::LoadedLevel* level = state_->place(detail::LevelRole::resident).level();
  const std::uint32_t index =
      level != nullptr ? level->directory().find_resource(id, kind) : detail::no_index;
  if (index == detail::no_index) {
    return Status(resource(id, kind) ? Code::wrong_type : Code::not_loaded);
  }
  const detail::Directory& directory = level->directory();
  const detail::ResourceRecord& record = directory.resources[directory.owner_of(index)];
  if (record.home != detail::ResourceHome::disk) {
    return Status(Code::wrong_type);
  }
  ResourceReader reader;
  reader.files_ = &state_->files;
  reader.file_ = record.file;
  reader.file_offset_ = record.blob.offset;
  reader.checksum_ = record.blob.checksum;
  reader.stored_size_ = record.blob.stored_size;
  reader.size_ = reader.stored_size_;
  // Of a sound, the reader gives neither the header nor the loops.
  const auto facts = directory.details[record.link].facts.of(directory.facts);
  if (facts.size() >= sizeof(detail::SoundHeader) && reader.size_ >= sizeof(detail::SoundHeader)) {
    reader.start_ = sizeof(detail::SoundHeader);
    reader.size_ = static_cast<std::uint32_t>(std::min<std::uint64_t>(
        detail::load<detail::SoundHeader>(facts.data()).data_size, reader.size_ - reader.start_));
  }
  return reader;
}

Result<ResourceReader> World::read_in_pieces(std::string_view name, ResourceKind kind) const {
  const Result<ResourceReader> reader = read_in_pieces(id_of(name), kind);
  return reader ? reader : Status(reader.status().code(), name);
}

}  // namespace worldbake
