#include "cli/packing/pack_contents.hpp"

#include <unordered_set>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/baked/file_list.hpp"

namespace worldbake::cli {

PackContents contents_of_bake(BakedFolder& folder, BakedFolder* earlier) {
  std::vector<ListedFile> files =
      earlier != nullptr ? list_new_files(*earlier, folder) : list_files(folder);
  if (files.empty()) {  // Even a patch that changes nothing has its manifest.
    files.push_back({{}, folder.manifest_file().file_size});
  }
  PackContents contents{folder.identity(), earlier != nullptr ? earlier->identity() : 0, {}};
  FileReader& reader = folder.reader();
  for (const ListedFile& file : files) {
    const detail::FileName name = file.name;
    contents.files.push_back(
        {name.kind() == detail::FileKind::manifest ? contents.bake : name.content_hash(), file.size,
         reader.path_of(name.view()),
         [&reader, name](std::uint64_t offset, std::span<std::byte> target) {
           reader.require(Status(reader.read(name.view(), offset, target), name.view()));
         }});
  }
  return contents;
}

PackContents contents_of_patches(const std::deque<PackReader>& patches) {
  PackContents contents{patches.back().bake(), patches.front().base(), {}};
  std::unordered_set<std::uint64_t> taken;
  const PackReader* last = nullptr;
  for (const PackReader& patch : patches) {
    if (last != nullptr && patch.base() != last->bake()) {
      throw BadInput(patch.path(),
                     fmt::format("this is not a patch for the bake that {} gives (wrong_base)",
                                 baker::quote(last->path())));
    }
    last = &patch;
    for (const detail::PackEntry& entry : patch.entries()) {
      const bool is_replaced = entry.hash == patch.bake() && entry.hash != contents.bake;
      if (!is_replaced && taken.insert(entry.hash).second) {
        contents.files.push_back(
            {entry.hash, entry.size, patch.path(),
             [&patch, entry](std::uint64_t offset, std::span<std::byte> target) {
               patch.read(entry.offset + offset, target);
             }});
      }
    }
  }
  return contents;
}

}  // namespace worldbake::cli
