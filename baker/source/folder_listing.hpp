#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <system_error>
#include <utility>

namespace worldbake::baker {

/// What is in one folder, read from disk when first asked for and then kept. Any thread may ask.
///
/// Names are looked up here and not by the system, so letter case matters on every system.
class FolderListing {
 public:
  /// What a name leads to, with links followed.
  enum class Kind { file, folder, broken_link, special };

  struct Item {
    Kind kind = Kind::file;
    bool is_link = false;
    std::unique_ptr<FolderListing> listing;  ///< Set for a folder only.
  };

  struct Contents {
    std::map<std::string, Item, std::less<>> items;  ///< `..` is among them.
    std::string real_path;                           ///< Absolute, and free of links.
    std::error_code error;                           ///< Why `items` is incomplete, if it is.
  };

  explicit FolderListing(std::filesystem::path path) : path_(std::move(path)) {}

  /// The result lives as long as the listing.
  const Contents& contents() const;

 private:
  std::filesystem::path path_;
  mutable std::once_flag listed_;
  mutable Contents contents_;
};

}  // namespace worldbake::baker
