#include "baker/input/folder/folder_listing.hpp"

#include "baker/base/support/world_path.hpp"
#include "baker/base/system/system.hpp"
#include "baker/base/text/unicode.hpp"

namespace worldbake::baker {
namespace {

namespace fs = std::filesystem;
using Kind = FolderListing::Kind;

FolderListing::Item describe(const fs::directory_entry& entry) {
  std::error_code ignored;
  FolderListing::Item item;
  item.is_link = system::is_link(entry);
  if (item.is_link) {
    item.target = system::real_path_of(entry.path());
  }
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
  contents.real_path = system::real_path_of(path);
  FolderListing::Item& parent = contents.items[".."];
  parent = describe(fs::directory_entry(path / "..", ignored));
  parent.target = fs::path(contents.real_path).parent_path().generic_string();
  for (fs::directory_iterator entry(path, contents.error);
       !contents.error && entry != fs::directory_iterator(); entry.increment(contents.error)) {
    contents.items.emplace(entry->path().filename().string(), describe(*entry));
  }
  for (const auto& [name, item] : contents.items) {
    if (!is_ascii(name)) {
      contents.by_composed_name.emplace(composed(name), name);
    }
  }
  return contents;
}

}  // namespace

const FolderListing::Contents& FolderListing::contents() const {
  std::call_once(listed_, [this] { contents_ = list(path_); });
  return contents_;
}

auto FolderListing::Contents::find(std::string_view name) const -> decltype(items)::const_iterator {
  const auto exact = items.find(name);
  const auto twin =
      exact == items.end() ? by_composed_name.find(composed(name)) : by_composed_name.end();
  return twin != by_composed_name.end() ? items.find(twin->second) : exact;
}

std::string FolderListing::Contents::usual_spelling(const std::string& name) const {
  std::string usual = composed(name);
  return find(usual)->first == name ? usual : name;
}

std::string FolderListing::Contents::real_path_of(std::string_view name, const Item& item) const {
  const bool is_circle = item.kind == Kind::broken_link && item.target.empty();
  return (item.is_link && !is_circle) || name == ".." ? item.target : join_path(real_path, name);
}

bool names_a_drive(std::string_view world_path) {
  return fs::path::preferred_separator != '/' && fs::path(world_path).has_root_name();
}

PathEnd follow_path(const FolderListing& root, std::string_view world_path) {
  if (names_a_drive(world_path)) {
    return {system::real_path_of(world_path), std::nullopt, nullptr, {}, {}};
  }
  PathEnd end{root.contents().real_path, Kind::folder, &root, {}, {}};
  std::string_view rest = world_path;
  while (!rest.empty() && end.listing != nullptr) {
    const FolderListing::Contents& contents = end.listing->contents();
    end.last_folder = folder_of(world_path.substr(0, world_path.size() - rest.size()));
    const std::string_view name = rest.substr(0, rest.find('/'));
    const auto found = contents.find(name);
    if (found == contents.items.end()) {
      break;
    }
    take_part(rest);
    const FolderListing::Item& item = found->second;
    end.real_path = contents.real_path_of(found->first, item);
    end.kind = item.kind;
    end.listing = item.listing.get();
    if (item.is_link) {
      end.link_folders.push_back(end.last_folder);
    }
  }
  if (!rest.empty()) {
    // The system may still open what a listing lacks: in a folder that cannot be listed, or by
    // another letter case. So it is asked where that would lead.
    end.real_path =
        end.real_path.empty() ? "" : system::real_path_of(join_path(end.real_path, rest));
    end.kind.reset();
    end.listing = nullptr;
  }
  return end;
}

std::string spelling_on_disk(const FolderListing& root, std::string_view world_path) {
  std::string spelt;
  for (const FolderListing* folder = &root; !is_ascii(world_path) && folder != nullptr;) {
    const std::string_view name = take_part(world_path);
    const auto found = folder->contents().find(name);
    const bool is_there = found != folder->contents().items.end();
    spelt = join_path(spelt, is_there ? found->first : name);
    folder = is_there ? found->second.listing.get() : nullptr;
  }
  return world_path.empty() ? spelt : join_path(spelt, world_path);
}

}  // namespace worldbake::baker
