#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace worldbake::baker {

/// What is in one folder. It is read from disk when it is first asked for, and then kept. Any
/// thread may ask.
///
/// Names are looked up here and not by the system, so letter case matters on every system.
class FolderListing {
 public:
  /// What a name leads to, with links followed.
  enum class Kind { file, folder, broken_link, special };

  struct Item {
    Kind kind = Kind::file;
    bool is_link = false;
    std::string target;  ///< The real path of a link or of `..`, if that can be told.
    std::unique_ptr<FolderListing> listing;  ///< Set for a folder only.
  };

  struct Contents {
    std::map<std::string, Item, std::less<>> items;  ///< The items include `..`.
    std::string real_path;                           ///< Absolute, and free of links.
    std::error_code error;                           ///< Why `items` is incomplete, if it is.

    std::map<std::string, std::string> by_composed_name;  ///< Only names that are not ASCII.

    /// The item of that name. Failing that, one whose name differs only in how accents are stored.
    decltype(items)::const_iterator find(std::string_view name) const;

    /// An item's name with its accents composed, so that a bake does not depend on how a system
    /// stores them. It stays as it is if that would be the name of another item.
    std::string usual_spelling(const std::string& name) const;

    /// The real path of one of `items`.
    std::string real_path_of(std::string_view name, const Item& item) const;
  };

  explicit FolderListing(std::filesystem::path path) : path_(std::move(path)) {}

  /// The result lives as long as the listing.
  const Contents& contents() const;

 private:
  std::filesystem::path path_;
  mutable std::once_flag listed_;
  mutable Contents contents_;
};

/// Where a world path leads. The string views point into that path.
struct PathEnd {
  std::string real_path;                       ///< Set even if nothing is there.
  std::optional<FolderListing::Kind> kind;     ///< None if nothing is there.
  const FolderListing* listing = nullptr;      ///< Set for a folder only.
  std::string_view last_folder;                ///< The last folder on the way that exists.
  std::vector<std::string_view> link_folders;  ///< The folders that hold the links on the way.
};

/// Whether a path starts with a drive or a server of Windows. No relative path leads to another
/// drive, so that is how a base or a cooker's input there is named. No listing finds such a file.
bool names_a_drive(std::string_view world_path);

PathEnd follow_path(const FolderListing& root, std::string_view world_path);

/// A world path with its accents stored as they are in the names on disk.
std::string spelling_on_disk(const FolderListing& root, std::string_view world_path);

}  // namespace worldbake::baker
