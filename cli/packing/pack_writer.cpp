#include "cli/packing/pack_writer.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "baker/base/system/files.hpp"
#include "baker/base/system/system.hpp"
#include "baker/encoding/content_cuts.hpp"
#include "cli/baked/baked_source.hpp"
#include "cli/baked/buffer.hpp"
#include "cli/printing/streams.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::cli {
namespace {

namespace fs = std::filesystem;
using detail::PackEntry;

// Some stores compare blocks at fixed offsets, for which a file that grows would spoil all that
// follows it. So a whole pack has *runs* of files that each start at a multiple of the block size.
constexpr std::uint64_t store_block_bytes = 64 * 1024;
constexpr std::uint64_t most_run_bytes = 1024 * 1024;
constexpr std::uint64_t least_run_bytes = 256 * 1024;  // A shorter run does not repay its padding.

struct PackLayout {
  detail::PackHeader header;
  std::vector<std::uint64_t> offsets;  ///< Of each file.
  std::vector<PackEntry> index;
};

PackLayout lay_out_pack(const PackContents& contents) {
  std::vector<baker::CutItem> items;
  for (const PackedFile& file : contents.files) {
    items.push_back({file.hash, file.size});
  }
  PackLayout layout;
  std::uint64_t size = sizeof(detail::PackHeader);
  std::uint64_t run_start = 0;
  for (const std::size_t end : baker::cut_by_content(items, most_run_bytes)) {
    if (contents.base == 0 && size - run_start >= least_run_bytes) {
      run_start = size = detail::align_up(size, store_block_bytes);
    }
    while (layout.offsets.size() < end) {
      const PackedFile& file = contents.files[layout.offsets.size()];
      require_of_file(file.size <= detail::most_pack_bytes - size ? Code::ok : Code::damaged,
                      file.path);
      layout.offsets.push_back(size);
      layout.index.push_back({file.hash, size, file.size});
      size += file.size;
    }
  }
  std::ranges::sort(layout.index, {}, &PackEntry::hash);
  layout.header = {.index_offset = size,
                   .file_count = layout.index.size(),
                   .bake = contents.bake,
                   .base = contents.base};
  detail::Hasher hasher;
  hasher.add(std::as_bytes(std::span(&layout.header, 1)).subspan(detail::pack_checksummed_from));
  hasher.add(std::as_bytes(std::span(layout.index)));
  layout.header.checksum = hasher.result();
  return layout;
}

void emit_pack(const PackContents& contents, const PackLayout& layout,
               const std::function<void(std::string_view)>& put) {
  put(detail::text_of(std::as_bytes(std::span(&layout.header, 1))));
  const Buffer buffer(std::size_t{1} << 20U);
  std::uint64_t size = sizeof(layout.header);
  for (std::size_t index = 0; index < contents.files.size(); ++index) {
    const PackedFile& file = contents.files[index];
    put(std::string(layout.offsets[index] - size, '\0'));
    detail::Hasher hasher;
    for (std::uint64_t done = 0; done < file.size; done += buffer.bytes().size()) {
      const std::span piece =
          buffer.bytes().first(std::min<std::uint64_t>(buffer.bytes().size(), file.size - done));
      file.read(done, piece);
      hasher.add(piece);
      put(detail::text_of(piece));
    }
    require_of_file(hasher.result() == file.hash ? Code::ok : Code::damaged, file.path);
    size = layout.offsets[index] + file.size;
  }
  put(detail::text_of(std::as_bytes(std::span(layout.index))));
}

void emit_to_file(const PackContents& contents, const PackLayout& layout, const fs::path& path,
                  const std::string& shown_path) {
  std::ofstream stream(path, std::ios::binary);
  const auto check = [&] {
    if (!stream) {
      throw baker::system::Failure("write", shown_path, {errno, std::generic_category()});
    }
  };
  check();
  emit_pack(contents, layout, [&](std::string_view bytes) {
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    check();
  });
  stream.close();
  check();
}

void replace_with_pack(const PackContents& contents, const PackLayout& layout,
                       const std::string& path) {
  const std::string real_path = baker::system::real_path_of(path);
  const fs::path target = real_path.empty() ? fs::absolute(path) : fs::path(real_path);
  const fs::path folder = target.parent_path();
  const fs::path staged = baker::random_name_beside(target);
  baker::create_folders(folder);
  try {
    emit_to_file(contents, layout, staged, path);
    baker::system::flush_to_disk({&staged, 1});
    baker::system::rename_file(staged, target);
  } catch (...) {
    std::error_code ignored;
    fs::remove(staged, ignored);
    throw;
  }
  baker::system::flush_to_disk({&folder, 1});
}

}  // namespace

std::uint64_t write_pack(const PackContents& contents, const std::string& path) {
  const PackLayout layout = lay_out_pack(contents);
  std::error_code ignored;
  if (path == "-") {
    emit_pack(contents, layout, [](std::string_view bytes) { write_output(bytes); });
  } else if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored)) {
    emit_to_file(contents, layout, path, path);
  } else {
    replace_with_pack(contents, layout, path);
  }
  return layout.header.index_offset + layout.index.size() * sizeof(PackEntry);
}

}  // namespace worldbake::cli
