#include "formats/file/file_name.hpp"

#include <algorithm>
#include <charconv>

namespace worldbake::detail {
namespace {

constexpr std::size_t hash_digits = 16;

std::string_view extension_of(FileKind kind) {
  switch (kind) {
    case FileKind::level:
      return ".wbl";
    case FileKind::chunk:
      return ".wbc";
    case FileKind::objects:
      return ".wbo";
    case FileKind::fragment:
      return ".wbf";
    case FileKind::names:
      return ".wbn";
    default:
      return ".wbr";
  }
}

}  // namespace

FileName::FileName(FileKind kind, std::uint64_t content_hash)
    : content_hash_(content_hash), kind_(kind) {
  if (kind == FileKind::manifest || kind == FileKind::modding) {
    std::ranges::copy(std::string_view(kind == FileKind::manifest ? "manifest.wbm" : "modding.wbx"),
                      letters_);
    return;
  }
  for (std::size_t digit = 0; digit < hash_digits; ++digit) {
    letters_[digit] = "0123456789abcdef"[(content_hash >> (60 - 4 * digit)) & 0xFU];
  }
  std::ranges::copy(extension_of(kind), letters_ + hash_digits);
}

std::optional<FileName> FileName::parse(std::string_view name) {
  std::uint64_t content_hash = 0;
  std::from_chars(name.data(), name.data() + std::min(name.size(), hash_digits), content_hash, 16);
  for (const FileKind kind :
       {FileKind::manifest, FileKind::level, FileKind::chunk, FileKind::resources,
        FileKind::objects, FileKind::fragment, FileKind::names, FileKind::modding}) {
    if (const FileName candidate(kind, content_hash); candidate.view() == name) {
      return candidate;
    }
  }
  return std::nullopt;
}

}  // namespace worldbake::detail
