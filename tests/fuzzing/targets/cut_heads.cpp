#include <zstd.h>

#include "formats/file/fragments.hpp"
#include "formats/hashing/hash.hpp"
#include "runtime-loader/decoding/whole_head.hpp"
#include "tests/fuzzing/targets/forgery.hpp"
#include "tests/fuzzing/targets/targets.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

using detail::FileName;
using detail::FragmentRecord;

bool is_root(std::string_view file) {
  return file.size() > sizeof(detail::FileHeader) &&
         file.substr(sizeof(detail::FileHeader)).starts_with("WHOL");
}

/// Writes every tree of a bake anew, with a fragment above each leaf so that even a small one has
/// branches. Each root, branch and leaf has a number, by which an edit picks it.
class TreeForger {
 public:
  TreeForger(std::string_view edits, FileContents& bake) : edits_(edits), bake_(bake) {}

  void forge_root(std::string& root) {
    const detail::Bytes table =
        detail::Head::open(detail::bytes_of(root)).value().section(detail::Tag::fragments);
    for (std::size_t at = 0; at < table.size(); at += sizeof(FragmentRecord)) {
      const FragmentRecord branch = forge_leaf(detail::load<FragmentRecord>(&table[at]));
      detail::store(const_cast<std::byte*>(&table[at]), branch);
    }
    root.replace(sizeof(detail::FileHeader), root.size(),
                 edited(root.substr(sizeof(detail::FileHeader))));
    detail::store(
        &std::as_writable_bytes(std::span(root))[offsetof(detail::FileHeader, head_checksum)],
        detail::hash(std::string_view(root).substr(detail::checksummed_from)));
  }

 private:
  static constexpr std::size_t numbers = 16;

  FragmentRecord forge_leaf(FragmentRecord record) {
    promise(record.height == 0, "the bake is small");
    const std::string frame =
        bake_.at(std::string(FileName(detail::FileKind::fragment, record.file).view()))
            .substr(sizeof(detail::FragmentHeader));
    std::string slices(detail::most_slice_bytes, '\0');
    slices.resize(ZSTD_decompress(slices.data(), slices.size(), frame.data(), frame.size()));
    record = add(record, zstd_frame(edited(slices)));
    record =
        add(record, edited(std::string(detail::text_of(std::as_bytes(std::span(&record, 1))))));
    record.height = 1;
    return record;
  }

  FragmentRecord add(FragmentRecord record, std::string_view body) {
    const detail::FragmentHeader header;
    std::string bytes(detail::text_of(std::as_bytes(std::span(&header, 1))));
    bytes += body;
    record.file = detail::hash(bytes);
    record.size = static_cast<std::uint16_t>(bytes.size());
    bake_[std::string(FileName(header.kind, record.file).view())] = bytes;
    return record;
  }

  std::string edited(std::string bytes) {
    const std::size_t number = count_++ % numbers;
    for (std::string_view rest = edits_; rest.size() >= 4; rest.remove_prefix(4)) {
      if (static_cast<unsigned char>(rest[0]) % numbers == number) {
        bytes[detail::load<std::uint16_t>(detail::bytes_of(rest).data() + 1) % bytes.size()] =
            rest[3];
      }
    }
    return bytes;
  }

  std::string_view edits_;
  FileContents& bake_;
  std::size_t count_ = 0;
};

}  // namespace

FileContents with_whole_heads(const FileContents& bake) {
  std::vector<MemoryFile> list;
  for (const auto& [name, bytes] : bake) {
    list.push_back({name, detail::bytes_of(bytes)});
  }
  MemoryFiles files(list);
  std::vector<std::byte> working(detail::head_working_bytes);
  FileContents joined = bake;
  for (auto& [name, bytes] : joined) {
    if (is_root(bytes)) {
      const detail::BakedFile file(files, FileName::parse(name).value());
      const detail::FileHeader header = *detail::read_whole_header(file);
      bytes.resize(header.head_size);
      require(detail::read_whole_head(file, std::as_writable_bytes(std::span(bytes)),
                                      header.head_checksum, working)
                  .status());
    }
  }
  return joined;
}

void edit_fragments(std::string_view edits, FileContents& bake) {
  TreeForger forger(edits, bake);
  for (auto& [name, bytes] : bake) {
    if (!name.ends_with(".wbf") && is_root(bytes)) {
      forger.forge_root(bytes);
    }
  }
}

}  // namespace worldbake::test
