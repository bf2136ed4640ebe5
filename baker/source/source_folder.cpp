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
#include "baker/source/missing_file.hpp"
#include "baker/source/world_path.hpp"
#include "baker/support/limits.hpp"
#include "baker/support/packing.hpp"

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

std::vector<std::string> list_files(const FolderListing& root, std::string_view folder) {
  const FolderListing* listing = &root;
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

Digest answer_for(const GlobResult& result) {
  return digest_of(pack(result.files, result.folders, result.unreadable_folders));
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

SourceFolder::SourceFolder(std::string path, FileDigests* digests, Witness* witness)
    : path_(std::move(path)),
      root_(std::make_shared<FolderListing>(path_.empty() ? "." : path_)),
      digests_(digests),
      witness_(witness) {}

SourceFolder SourceFolder::witnessed_by(Witness& witness) const {
  SourceFolder other = *this;
  other.witness_ = &witness;
  return other;
}

Digest SourceFolder::note(const Question& question, Digest answer) const {
  if (witness_ != nullptr) {
    witness_->note(question, answer);
  }
  return answer;
}

Digest SourceFolder::answer(const Question& question) const {
  const std::string& path = question.second;
  switch (question.first) {
    case Inquiry::existence:
      return digest_of(pack(file_at(path)));
    case Inquiry::matches:
      return answer_for(matches_of(path));
    case Inquiry::listing:
      return digest_of(pack(files_in(path)));
    case Inquiry::identity:
      return digest_of(identity_of(path));
    default: {
      FileDigests own;
      FileDigests& digests = digests_ != nullptr ? *digests_ : own;
      return note(question, digests.of(locate(path), limits::file_bytes).value_or(Digest()));
    }
  }
}

bool SourceFolder::agrees_with(const Observations& observations) const {
  // What is asked only to find a difference is no input of the work that follows.
  SourceFolder unwitnessed = *this;
  unwitnessed.witness_ = nullptr;
  const auto holds = [&](const auto& each) {
    return unwitnessed.answer(each.first) == each.second;
  };
  if (!std::ranges::all_of(observations.answers, holds)) {
    return false;
  }
  for (const auto& [question, given] : observations.answers) {
    note(question, given);
  }
  return true;
}

std::optional<std::string> SourceFolder::file_at(const std::string& path) const {
  std::optional<std::string> file;
  if (leads_to_file(*root_, path)) {
    file = without_detour(path, root_->contents().real_path);
  }
  note({Inquiry::existence, path}, digest_of(pack(file)));
  return file;
}

GlobResult SourceFolder::matches_of(const std::string& pattern) const {
  GlobResult result = glob(*root_, pattern, LetterCase::exact);
  std::vector<std::string>& files = result.files;
  for (std::string& file : files) {
    file = without_detour(std::move(file), root_->contents().real_path);
  }
  std::ranges::sort(files);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  note({Inquiry::matches, pattern}, answer_for(result));
  for (const std::string& folder :
       witness_ != nullptr ? result.folders : std::span<std::string>()) {
    witness_->note_folder(folder);
  }
  return result;
}

std::optional<std::string> SourceFolder::find_file(std::string_view written, Location place,
                                                   std::string_view expected,
                                                   Diagnostics& diagnostics) const {
  if (std::optional<std::string> file = file_at(to_world_path(place.file->folder, written))) {
    return file;
  }
  const std::string hint = diagnostics.has_room_for(place)
                               ? explain_missing_file(*root_, place.file->folder, written)
                               : "";
  diagnostics.error(place, fmt::format("no {} {}{}", expected, quote(written), hint));
  return std::nullopt;
}

bool SourceFolder::has_file(std::string_view written, Location place) const {
  return file_at(to_world_path(place.file->folder, written)).has_value();
}

std::vector<std::string> SourceFolder::match(std::string_view pattern, Location place,
                                             Diagnostics& diagnostics) const {
  if (pattern.find('*') == std::string_view::npos) {
    const std::optional<std::string> file = find_file(pattern, place, "file", diagnostics);
    return file ? std::vector{*file} : std::vector<std::string>();
  }
  auto [files, folders, unreadable_folders] =
      matches_of(to_world_path(place.file->folder, pattern));
  for (const std::string& folder : unreadable_folders) {
    diagnostics.error(place, fmt::format("cannot list the folder {} to match {}",
                                         quote(locate(folder)), quote(pattern)));
  }
  if (files.empty() && unreadable_folders.empty()) {
    diagnostics.error(place, fmt::format("no file matches {}{}", quote(pattern),
                                         explain_empty_match(*root_, place.file->folder, pattern)));
  }
  return std::move(files);
}

std::vector<std::string> SourceFolder::files_in(std::string_view folder) const {
  std::vector<std::string> files = list_files(*root_, folder);
  note({Inquiry::listing, std::string(folder)}, digest_of(pack(files)));
  if (witness_ != nullptr) {
    witness_->note_folder(std::string(folder));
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
  std::string identity = error ? locate(world_path) : real.string();
  note({Inquiry::identity, std::string(world_path)}, digest_of(identity));
  return identity;
}

std::optional<std::string> SourceFolder::read(std::string_view world_path, Location place,
                                              Diagnostics& diagnostics, Digest* digest) const {
  const std::string path = locate(world_path);
  const std::optional<system::FileStamp> stamp = system::stamp_of(path);
  std::string bytes;
  const std::optional<std::string> reason = read_into(bytes, path);
  const Digest answer =
      note({Inquiry::contents, std::string(world_path)}, reason ? Digest() : digest_of(bytes));
  if (reason) {
    diagnostics.error(place, fmt::format("cannot read {}: {}", quote(path), *reason));
    return std::nullopt;
  }
  if (digests_ != nullptr) {
    digests_->note(path, stamp, answer);
  }
  if (digest != nullptr) {
    *digest = answer;
  }
  return bytes;
}

}  // namespace worldbake::baker
