#include "baker/source/source_folder.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "baker/diagnostics/wording.hpp"
#include "baker/source/folder_listing.hpp"
#include "baker/source/glob.hpp"
#include "baker/source/missing_file.hpp"
#include "baker/source/world_path.hpp"
#include "baker/support/limits.hpp"

namespace worldbake::baker {
namespace {

namespace fs = std::filesystem;

bool leads_to_file(const FolderListing& root, std::string_view path) {
  for (const FolderListing* folder = &root; folder != nullptr;) {
    const auto& items = folder->contents().items;
    const auto found = items.find(take_part(path));
    if (found == items.end()) {
      return false;
    }
    if (path.empty()) {
      return found->second.kind == FolderListing::Kind::file;
    }
    folder = found->second.listing.get();
  }
  return false;
}

/// Fills `bytes`, or says why it cannot.
std::optional<std::string> read_into(std::string& bytes, const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) {
    return error.message();
  }
  // Opening a pipe would wait for a writer.
  if (!fs::is_regular_file(status)) {
    return fs::is_directory(status) ? "it is a folder, not a file" : "it is not a regular file";
  }
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) {
    return error.message();
  }
  if (size > limits::file_bytes) {
    return fmt::format("it has {}, past the limit of {} GiB for one file", counted(size, "byte"),
                       limits::file_bytes >> 30U);
  }
  std::ifstream stream(path, std::ios::binary);
  if (!stream) {
    return std::generic_category().message(errno);
  }
  bytes.resize(size);
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
    return "it ended early; it may have changed while it was being read";
  }
  return std::nullopt;
}

}  // namespace

struct SourceFolder::Listings {
  explicit Listings(const std::string& path) : root(path.empty() ? "." : path) {}

  FolderListing root;
};

SourceFolder::SourceFolder(std::string path)
    : path_(std::move(path)), listings_(std::make_unique<Listings>(path_)) {}

SourceFolder::~SourceFolder() = default;

std::optional<std::string> SourceFolder::find_file(std::string_view written, Location place,
                                                   std::string_view expected,
                                                   Diagnostics& diagnostics) const {
  const FolderListing& root = listings_->root;
  std::string path = to_world_path(place.file->folder, written);
  if (leads_to_file(root, path)) {
    return without_detour(std::move(path), root.contents().real_path);
  }
  const std::string hint = diagnostics.has_room_for(place)
                               ? explain_missing_file(root, place.file->folder, written)
                               : "";
  diagnostics.error(place, fmt::format("no {} {}{}", expected, quote(written), hint));
  return std::nullopt;
}

bool SourceFolder::has_file(std::string_view written, Location place) const {
  return leads_to_file(listings_->root, to_world_path(place.file->folder, written));
}

std::vector<std::string> SourceFolder::match(std::string_view pattern, Location place,
                                             Diagnostics& diagnostics) const {
  if (pattern.find('*') == std::string_view::npos) {
    const std::optional<std::string> file = find_file(pattern, place, "file", diagnostics);
    return file ? std::vector{*file} : std::vector<std::string>();
  }
  const FolderListing& root = listings_->root;
  auto [files, unreadable_folders] =
      glob(root, to_world_path(place.file->folder, pattern), LetterCase::exact);
  for (const std::string& folder : unreadable_folders) {
    diagnostics.error(place, fmt::format("cannot list the folder {} to match {}",
                                         quote(locate(folder)), quote(pattern)));
  }
  if (files.empty() && unreadable_folders.empty()) {
    diagnostics.error(place, fmt::format("no file matches {}{}", quote(pattern),
                                         explain_empty_match(root, place.file->folder, pattern)));
  }
  for (std::string& file : files) {
    file = without_detour(std::move(file), root.contents().real_path);
  }
  std::ranges::sort(files);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return std::move(files);
}

std::vector<std::string> SourceFolder::files_in(std::string_view folder) const {
  const FolderListing* listing = &listings_->root;
  for (std::string_view rest = folder; !rest.empty();) {
    const auto& items = listing->contents().items;
    const auto found = items.find(take_part(rest));
    if (found == items.end() || found->second.listing == nullptr) {
      return {};
    }
    listing = found->second.listing.get();
  }
  std::vector<std::string> files;
  for (const auto& [name, item] : listing->contents().items) {
    if (item.kind == FolderListing::Kind::file) {
      files.push_back(join_path(folder, name));
    }
  }
  return files;
}

std::string SourceFolder::locate(std::string_view world_path) const {
  return join_path(path_ == "." || path_ == "./" ? "" : path_, world_path);
}

std::uint64_t SourceFolder::size_of(std::string_view world_path) const {
  std::error_code ignored;
  const std::uintmax_t size = fs::file_size(locate(world_path), ignored);
  return size <= limits::file_bytes ? size : 0;
}

std::string SourceFolder::identity_of(std::string_view world_path) const {
  std::error_code error;
  const fs::path real = fs::canonical(locate(world_path), error);
  return error ? locate(world_path) : real.string();
}

std::optional<std::string> SourceFolder::read(std::string_view world_path, Location place,
                                              Diagnostics& diagnostics) const {
  const std::string path = locate(world_path);
  std::string bytes;
  if (const std::optional<std::string> reason = read_into(bytes, path)) {
    diagnostics.error(place, fmt::format("cannot read {}: {}", quote(path), *reason));
    return std::nullopt;
  }
  return bytes;
}

}  // namespace worldbake::baker
