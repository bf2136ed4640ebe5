#include "runtime-loader/files/open_pack.hpp"

#include <algorithm>
#include <array>

#include "formats/file/file_name.hpp"
#include "formats/hashing/hash.hpp"
#include "runtime-loader/files/system_file.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::detail {
namespace {

/// The entries that one read of the index takes.
using IndexWindow = std::array<PackEntry, 128>;

/// After this many guesses a search halves what is left, so that any index takes few reads.
constexpr int most_guesses = 4;

Code read_entries(const OpenPack& pack, std::uint64_t first, std::span<PackEntry> entries) {
  return read_pack(pack, pack.index_offset + first * sizeof(PackEntry),
                   std::as_writable_bytes(entries));
}

std::span<PackEntry> at_most(IndexWindow& window, std::uint64_t count) {
  return {window.data(), static_cast<std::size_t>(std::min<std::uint64_t>(window.size(), count))};
}

bool lies_among_files(const PackEntry& entry, const OpenPack& pack) {
  return entry.offset >= sizeof(PackHeader) && entry.offset <= pack.index_offset &&
         entry.size <= pack.index_offset - entry.offset;
}

Code check_index(const OpenPack& pack, const PackHeader& header) {
  Hasher hasher;
  hasher.add(std::as_bytes(std::span(&header, 1)).subspan(pack_checksummed_from));
  IndexWindow window;
  std::optional<std::uint64_t> last;
  bool has_manifest = false;
  for (std::uint64_t done = 0; done < pack.file_count; done += window.size()) {
    const std::span entries = at_most(window, pack.file_count - done);
    if (const Code code = read_entries(pack, done, entries); code != Code::ok) {
      return code;
    }
    for (const PackEntry& entry : entries) {
      if (last >= entry.hash || !lies_among_files(entry, pack)) {
        return Code::damaged;
      }
      last = entry.hash;
      has_manifest = has_manifest || entry.hash == pack.bake;
    }
    hasher.add(std::as_bytes(entries));
  }
  return has_manifest && hasher.result() == header.checksum ? Code::ok : Code::damaged;
}

}  // namespace

Code open_pack_file(std::string_view path, OpenPack& pack) {
  char terminated[system_path_bytes];
  if (path.size() >= sizeof(terminated)) {
    return Code::read_failed;
  }
  *std::ranges::copy(path, terminated).out = '\0';
  std::intptr_t file = 0;
  const Code code = open_system_file(terminated, file);
  if (code == Code::ok) {
    pack.file = file;
  }
  return code;
}

void close_pack(OpenPack& pack) {
  if (pack.file) {
    close_system_file(*pack.file);
  }
  pack = {};
}

Code check_pack(OpenPack& pack) {
  PackHeader header;
  if (const Code code = read_pack(pack, 0, std::as_writable_bytes(std::span(&header, 1)));
      code != Code::ok) {
    return code;
  }
  if (header.magic != pack_magic) {
    return Code::not_baked_data;
  }
  if (header.version > format_version) {
    return Code::newer_format;
  }
  if (header.version < oldest_pack_version || header.index_offset > most_pack_bytes ||
      header.file_count > most_pack_bytes / sizeof(PackEntry)) {
    return Code::damaged;
  }
  pack.index_offset = header.index_offset;
  pack.file_count = header.file_count;
  pack.bake = header.bake;
  pack.base = header.base;
  return check_index(pack, header);
}

Code read_pack(const OpenPack& pack, std::uint64_t offset, std::span<std::byte> target) {
  if (pack.file) {
    return read_system_file(*pack.file, offset, target);
  }
  if (offset > pack.memory.size() || target.size() > pack.memory.size() - offset) {
    return Code::file_too_short;
  }
  std::copy_n(pack.memory.data() + offset, target.size(), target.data());
  return Code::ok;
}

// Hashes are spread evenly, so a hash says nearly where its entry is, and one or two reads find it.
Code find_in_pack(const OpenPack& pack, std::uint64_t hash, PackEntry& entry) {
  IndexWindow window;
  std::uint64_t low = 0;
  std::uint64_t high = pack.file_count;
  std::uint64_t low_hash = 0;
  std::uint64_t high_hash = ~std::uint64_t{0};
  for (int round = 0; low < high; ++round) {
    const std::span entries = at_most(window, high - low);
    const std::uint64_t hashes_per_entry = (high_hash - low_hash) / (high - low);
    const std::uint64_t guess = round < most_guesses && hashes_per_entry != 0
                                    ? std::min((hash - low_hash) / hashes_per_entry, high - low)
                                    : (high - low) / 2;
    const std::uint64_t first = std::min<std::uint64_t>(
        low + guess - std::min<std::uint64_t>(guess, entries.size() / 2), high - entries.size());
    if (const Code code = read_entries(pack, first, entries); code != Code::ok) {
      return code;
    }
    if (hash < entries.front().hash) {
      high = first;
      high_hash = entries.front().hash;
    } else if (hash > entries.back().hash) {
      low = first + entries.size();
      low_hash = entries.back().hash;
    } else if (const PackEntry* found =
                   find_sorted(entries, hash, [](const PackEntry& each) { return each.hash; })) {
      entry = *found;
      // The file may have been written to since its index was checked.
      return lies_among_files(entry, pack) ? Code::ok : Code::read_failed;
    } else {
      break;
    }
  }
  return Code::file_missing;
}

Code identify_bake(Files& files, std::uint64_t& bake) {
  const FileName name;
  FileHeader header;
  Code code = files.read(name.view(), 0, std::as_writable_bytes(std::span(&header, 1)));
  if (code == Code::ok && header.kind != FileKind::manifest) {
    return Code::not_baked_data;
  }
  Hasher hasher;
  std::byte buffer[4096];
  for (std::uint64_t done = 0; code == Code::ok && done < header.file_size;
       done += sizeof(buffer)) {
    const std::span piece(buffer, static_cast<std::size_t>(std::min<std::uint64_t>(
                                      sizeof(buffer), header.file_size - done)));
    code = files.read(name.view(), done, piece);
    hasher.add(code == Code::ok ? piece : Bytes());
  }
  bake = hasher.result();
  return code;
}

}  // namespace worldbake::detail
