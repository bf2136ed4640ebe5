#include "baker/input/folder/source_folder.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/base/support/packing.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/base/system/system.hpp"
#include "baker/input/folder/checkout.hpp"
#include "baker/input/folder/folder_listing.hpp"
#include "baker/input/folder/glob.hpp"

namespace worldbake::baker {
namespace {

namespace fs = std::filesystem;

/// The visible files of a folder, which has the world path `path`, whose names end in `suffix`.
std::vector<std::string> list_files(const FolderListing& listing, std::string_view path,
                                    std::string_view suffix) {
  std::vector<std::string> files;
  for (const auto& [name, item] : listing.contents().items) {
    if (item.kind == FolderListing::Kind::file && name.size() >= suffix.size() &&
        equal_ignoring_case(std::string_view(name).substr(name.size() - suffix.size()), suffix) &&
        !is_hidden_name(name)) {
      files.push_back(join_path(path, listing.contents().usual_spelling(name)));
    }
  }
  return files;
}

/// Whether a search that goes upward ends with this folder. It goes on through a submodule's top.
bool ends_search(const FolderListing::Contents& folder, const Project& project) {
  if (project.is_in_checkout(folder.real_path)) {
    return folder.real_path == project.checkout();
  }
  const auto is_here = [&](std::string_view mark) { return folder.items.contains(mark); };
  return !fs::path(folder.real_path).has_relative_path() ||
         std::ranges::any_of(checkout_marks, is_here);
}

Digest answer_for(const GlobResult& result) {
  return digest_of(pack(result.files, result.folders, result.unreadable_folders, result.refused));
}

/// Reads a file into `bytes`. If it cannot, it returns the reason.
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

SourceFolder::SourceFolder(const Root& root, FileDigests* digests, InputRecorder* recorder)
    : path_(root.folder),
      project_(root.project),
      programs_(root.programs),
      root_(std::make_shared<FolderListing>(path_.empty() ? "." : path_)),
      digests_(digests),
      recorder_(recorder) {}

SourceFolder SourceFolder::recorded_by(InputRecorder& recorder) const {
  SourceFolder other = *this;
  other.recorder_ = &recorder;
  return other;
}

Digest SourceFolder::note(const InputQuery& query, Digest answer) const {
  if (recorder_ != nullptr) {
    recorder_->note(query, answer);
  }
  return answer;
}

void SourceFolder::note_folder(const std::string& world_path) const {
  if (recorder_ != nullptr) {
    recorder_->note_folder(world_path);
  }
}

Digest SourceFolder::answer(const InputQuery& query) const {
  const std::string& path = query.second;
  switch (query.first) {
    case InputKind::existence:
      return look_up(path).answer;
    case InputKind::matches:
      return answer_for(matches_of(path));
    case InputKind::listing:
      return digest_of(pack(files_in(path)));
    case InputKind::tiled_projects:
      return digest_of(pack(tiled_projects_for(path)));
    case InputKind::identity:
      return digest_of(identity_of(path));
    case InputKind::program: {
      const auto program = programs_.paths.find(path);
      return note(query, program != programs_.paths.end()
                             ? digest_of_file(program->second, UINT64_MAX)
                             : Digest());
    }
    default:
      return note(query,
                  may_read(path) ? digest_of_file(locate(path), limits::file_bytes) : Digest());
  }
}

Digest SourceFolder::digest_of_file(const std::string& path, std::uint64_t most_bytes) const {
  FileDigests own;
  return (digests_ != nullptr ? *digests_ : own).of(path, most_bytes).value_or(Digest());
}

bool SourceFolder::agrees_with(const Observations& observations) const {
  // A query that only looks for a difference is not an input of the work that follows, so it is not
  // recorded.
  SourceFolder unrecorded = *this;
  unrecorded.recorder_ = nullptr;
  const auto holds = [&](const auto& each) { return unrecorded.answer(each.first) == each.second; };
  if (!std::ranges::all_of(observations.answers, holds)) {
    return false;
  }
  for (const auto& [query, given] : observations.answers) {
    note(query, given);
  }
  return true;
}

bool SourceFolder::carries_over(const Observations& observations) const {
  if (!agrees_with(observations)) {
    return false;
  }
  std::ranges::for_each(observations.folders, [&](const std::string& each) { note_folder(each); });
  return true;
}

// The answer holds no real path, since it goes into caches that other machines share.
SourceFolder::Lookup SourceFolder::look_up(const std::string& path) const {
  PathEnd end = follow_path(*root_, path);
  std::optional<std::string> file;
  if (end.kind == FolderListing::Kind::file) {
    file = without_detour(path, root_->contents().real_path);
  }
  const Digest answer = digest_of(pack(file, project_.permitted_uses(end.real_path)));
  return {std::move(file), std::move(end.real_path), note({InputKind::existence, path}, answer)};
}

bool SourceFolder::may_read(std::string_view path) const {
  return project_.permitted_uses(follow_path(*root_, path).real_path) != 0;
}

GlobResult SourceFolder::matches_of(const std::string& pattern) const {
  GlobResult result = glob(*root_, project_, pattern, LetterCase::exact);
  std::vector<std::string>& files = result.files;
  for (std::string& file : files) {
    file = without_detour(std::move(file), root_->contents().real_path);
  }
  std::ranges::sort(files);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  note({InputKind::matches, pattern}, answer_for(result));
  for (const std::string& folder : result.folders) {
    note_folder(folder);
  }
  return result;
}

std::optional<std::string> SourceFolder::find_file(std::string_view written, Location place,
                                                   std::string_view expected,
                                                   Diagnostics& diagnostics, FileUse use) const {
  Lookup found = look_up(to_world_path(place.file->folder, written));
  if (!project_.permits(found.real_path, use)) {
    diagnostics.error(place, project_.refusal(written, found.real_path));
    return std::nullopt;
  }
  if (!found.file) {
    const std::string hint =
        diagnostics.has_room_for(place)
            ? explain_missing_file(*root_, project_, place.file->folder, written)
            : "";
    diagnostics.error(place, fmt::format("no {} {}{}", expected, quote(written), hint));
  }
  return std::move(found.file);
}

bool SourceFolder::has_file(std::string_view written, Location place, FileUse use) const {
  const Lookup found = look_up(to_world_path(place.file->folder, written));
  return found.file && project_.permits(found.real_path, use);
}

bool SourceFolder::has_refused_file(std::string_view written, Location place, FileUse use) const {
  const Lookup found = look_up(to_world_path(place.file->folder, written));
  return found.file && !project_.permits(found.real_path, use);
}

std::optional<std::string> SourceFolder::refusal_of(const std::string& world_path,
                                                    FileUse use) const {
  const std::string real_path = look_up(world_path).real_path;
  return project_.permits(real_path, use) ? std::nullopt
                                          : std::optional(project_.refusal(world_path, real_path));
}

std::vector<std::string> SourceFolder::match(std::string_view pattern, Location place,
                                             Diagnostics& diagnostics) const {
  if (pattern.find('*') == std::string_view::npos) {
    const std::optional<std::string> file = find_file(pattern, place, "file", diagnostics);
    return file ? std::vector{*file} : std::vector<std::string>();
  }
  auto [files, folders, unreadable_folders, refused] =
      matches_of(to_world_path(place.file->folder, pattern));
  for (const std::string& folder : unreadable_folders) {
    diagnostics.error(place, fmt::format("cannot list the folder {} to match {}",
                                         quote(locate(folder)), quote(pattern)));
  }
  for (const std::string& path : refused) {
    // A message about a wildcard's match must not reveal the name of a hidden file.
    const std::string_view shown = is_hidden_name(name_in(path)) ? pattern : std::string_view(path);
    diagnostics.error(place, project_.refusal(shown, follow_path(*root_, path).real_path));
  }
  if (!refused.empty()) {
    diagnostics.set_incomplete();
  } else if (files.empty() && unreadable_folders.empty()) {
    diagnostics.error(
        place, fmt::format("no file matches {}{}", quote(pattern),
                           explain_empty_match(*root_, project_, place.file->folder, pattern)));
  }
  return std::move(files);
}

std::vector<std::string> SourceFolder::files_in(std::string_view folder) const {
  const PathEnd end = follow_path(*root_, folder);
  std::vector<std::string> files;
  if (end.listing != nullptr && project_.permits(end.real_path)) {
    files = list_files(*end.listing, folder, "");
    note_folder(std::string(folder));
  }
  note({InputKind::listing, std::string(folder)}, digest_of(pack(files)));
  return files;
}

// Only the outcome is noted, since other files come and go all the time in a folder such as /tmp.
std::vector<std::string> SourceFolder::tiled_projects_for(std::string_view folder) const {
  std::vector<std::string> files;
  for (std::string path(folder); files.empty(); path = to_world_path(path, "..")) {
    const PathEnd end = follow_path(*root_, path);
    if (end.listing == nullptr) {
      break;
    }
    const bool is_permitted = project_.permits(end.real_path);
    if (is_permitted) {
      note_folder(path);
    }
    if (is_permitted || project_.checkout().empty()) {
      files = list_files(*end.listing, path, ".tiled-project");
    }
    if (ends_search(end.listing->contents(), project_)) {
      break;
    }
  }
  note({InputKind::tiled_projects, std::string(folder)}, digest_of(pack(files)));
  return files;
}

std::vector<std::string> SourceFolder::dependencies_of(std::string_view world_path) const {
  const PathEnd end = follow_path(*root_, world_path);
  std::vector<std::string> paths(end.link_folders.begin(), end.link_folders.end());
  if (project_.permitted_uses(end.real_path) == 0) {
    return paths;
  }
  // The target of a broken link may appear in any folder. As a file that is not there, the link
  // makes each build bake.
  if (end.kind == FolderListing::Kind::file || end.kind == FolderListing::Kind::broken_link) {
    paths.emplace_back(world_path);
  } else {
    paths.emplace_back(end.last_folder);
  }
  return paths;
}

std::string SourceFolder::locate(std::string_view world_path) const {
  if (names_a_drive(world_path)) {
    return std::string(world_path);
  }
  return join_path(path_ == "." || path_ == "./" ? "" : path_,
                   spelling_on_disk(*root_, world_path));
}

std::uint64_t SourceFolder::size_of(std::string_view world_path) const {
  std::error_code ignored;
  const std::uintmax_t size = fs::file_size(locate(world_path), ignored);
  return size <= limits::file_bytes ? size : 0;
}

std::string SourceFolder::identity_of(std::string_view world_path) const {
  PathEnd end = follow_path(*root_, world_path);
  std::string identity = end.real_path.empty() ? locate(world_path) : std::move(end.real_path);
  note({InputKind::identity, std::string(world_path)}, digest_of(identity));
  return identity;
}

std::optional<std::string> SourceFolder::read(std::string_view world_path, Location place,
                                              Diagnostics& diagnostics, Digest* digest) const {
  const std::string path = locate(world_path);
  const std::optional<system::FileStamp> stamp = system::stamp_of(path);
  std::string bytes;
  const std::optional<std::string> reason =
      may_read(world_path) ? read_into(bytes, path) : "it is not part of the project";
  const Digest answer =
      note({InputKind::contents, std::string(world_path)}, reason ? Digest() : digest_of(bytes));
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

std::optional<std::string> SourceFolder::find_program(const std::string& name) const {
  answer({InputKind::program, name});
  const auto found = programs_.paths.find(name);
  return found != programs_.paths.end() ? std::optional(found->second) : std::nullopt;
}

bool SourceFolder::is_program(const fs::path& file) const {
  return std::ranges::any_of(programs_.paths, [&](const auto& each) {
    return system::real_path_of(each.second) == system::real_path_of(file);
  });
}

// A path that is written from this folder keeps its links, so that a change to one is noticed.
std::string SourceFolder::world_path_of(const fs::path& file) const {
  const std::string real = system::real_path_of(file);
  const std::string as_written =
      file.lexically_normal()
          .lexically_relative(fs::absolute(locate(".")).lexically_normal())
          .generic_string();
  if (system::real_path_of(locate(as_written)) == real) {
    return to_world_path("", as_written);
  }
  const fs::path from_here = fs::path(real).lexically_relative(root_->contents().real_path);
  return from_here.empty() ? real : to_world_path("", from_here.generic_string());
}

void SourceFolder::note_read_since(const std::string& world_path,
                                   std::chrono::system_clock::time_point start) const {
  if (follow_path(*root_, world_path).listing != nullptr) {
    files_in(world_path);
    return;
  }
  const InputQuery query{InputKind::contents, world_path};
  answer(query);
  const std::optional<system::FileStamp> stamp = system::stamp_of(locate(world_path));
  const std::chrono::nanoseconds changed(stamp ? stamp->changed : 0);
  if (changed > start.time_since_epoch() &&
      changed <= std::chrono::system_clock::now().time_since_epoch()) {
    note(query, Digest());
  }
}

}  // namespace worldbake::baker
