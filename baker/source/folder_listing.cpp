#include "baker/source/folder_listing.hpp"

namespace worldbake::baker {
namespace {

namespace fs = std::filesystem;
using Kind = FolderListing::Kind;

FolderListing::Item describe(const fs::directory_entry& entry) {
  std::error_code ignored;
  FolderListing::Item item;
  item.is_link = entry.is_symlink(ignored);
  if (entry.is_directory(ignored)) {
    item.kind = Kind::folder;
    item.listing = std::make_unique<FolderListing>(entry.path());
  } else if (!entry.is_regular_file(ignored)) {
    item.kind = item.is_link && !entry.exists(ignored) ? Kind::broken_link : Kind::special;
  }
  return item;
}

FolderListing::Contents list(const fs::path& path) {
  FolderListing::Contents contents;
  std::error_code ignored;
  contents.real_path = fs::canonical(path, ignored).generic_string();
  contents.items.emplace("..", describe(fs::directory_entry(path / "..", ignored)));
  for (fs::directory_iterator entry(path, contents.error);
       !contents.error && entry != fs::directory_iterator(); entry.increment(contents.error)) {
    contents.items.emplace(entry->path().filename().string(), describe(*entry));
  }
  return contents;
}

}  // namespace

const FolderListing::Contents& FolderListing::contents() const {
  std::call_once(listed_, [this] { contents_ = list(path_); });
  return contents_;
}

}  // namespace worldbake::baker
