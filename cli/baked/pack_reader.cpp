#include "cli/baked/pack_reader.hpp"

#include <algorithm>
#include <fstream>

#include "cli/baked/baked_source.hpp"
#include "cli/baked/buffer.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::cli {

using detail::PackEntry;

PackReader::PackReader(std::string path) : path_(std::move(path)) {
  Code code = detail::open_pack_file(path_, pack_);
  code = code == Code::ok ? detail::check_pack(pack_) : code;
  if (code != Code::ok) {
    detail::close_pack(pack_);
  }
  require_of_file(code, path_);
}

std::vector<PackEntry> PackReader::entries() const {
  std::vector<PackEntry> index(pack_.file_count);
  read(pack_.index_offset, std::as_writable_bytes(std::span(index)));
  std::ranges::stable_sort(index, {}, &PackEntry::offset);
  return index;
}

detail::FileName PackReader::name_of(const PackEntry& entry) const {
  if (entry.hash == pack_.bake) {
    return {};
  }
  detail::FileKind kind{};
  read(entry.offset, std::as_writable_bytes(std::span(&kind, 1)));
  return {kind, entry.hash};
}

void PackReader::read(std::uint64_t offset, std::span<std::byte> target) const {
  require_of_file(detail::read_pack(pack_, offset, target), path_);
}

void PackReader::check_every_byte() const {
  const Buffer buffer(std::size_t{1} << 20U);
  std::uint64_t done = sizeof(detail::PackHeader);
  const auto read_to = [&](std::uint64_t end, const auto& use) {
    require_of_file(done <= end ? Code::ok : Code::damaged, path_);
    while (done < end) {
      const std::span piece =
          buffer.bytes().first(std::min<std::uint64_t>(buffer.bytes().size(), end - done));
      read(done, piece);
      use(piece);
      done += piece.size();
    }
  };
  const auto expect_zeros = [&](detail::Bytes gap) {
    const bool is_clear = detail::text_of(gap).find_first_not_of('\0') == std::string_view::npos;
    require_of_file(is_clear ? Code::ok : Code::damaged, path_);
  };
  for (const PackEntry& entry : entries()) {
    read_to(entry.offset, expect_zeros);
    detail::Hasher hasher;
    read_to(entry.offset + entry.size, [&](detail::Bytes piece) { hasher.add(piece); });
    if (hasher.result() != entry.hash) {
      require_of_file(Code::damaged, path_ + '/' + std::string(name_of(entry).view()));
    }
  }
  read_to(pack_.index_offset, expect_zeros);
  const bool has_more = detail::read_pack(pack_, size(), buffer.bytes().first(1)) == Code::ok;
  require_of_file(has_more ? Code::damaged : Code::ok, path_);
}

bool is_pack_file(const std::filesystem::path& path) {
  std::error_code ignored;
  std::uint32_t magic = 0;
  return std::filesystem::is_regular_file(path, ignored) &&
         std::ifstream(path, std::ios::binary)
             .read(reinterpret_cast<char*>(&magic), sizeof(magic)) &&
         magic == detail::pack_magic;
}

}  // namespace worldbake::cli
