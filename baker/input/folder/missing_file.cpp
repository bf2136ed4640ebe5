#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/input/folder/glob.hpp"

namespace worldbake::baker {
namespace {

using Kind = FolderListing::Kind;

std::string explain_letter_case(const FolderListing& root, const Project& project,
                                std::string_view path) {
  const GlobResult found = glob(root, project, path, LetterCase::ignored);
  if (found.files.empty()) {
    return "";
  }
  return fmt::format("; the letter case differs from that of {}, and must match on every system",
                     quote(std::ranges::min(found.files)));
}

std::string explain_kind(Kind kind, std::string_view path) {
  switch (kind) {
    case Kind::folder:
      return fmt::format("; {} is a folder, not a file", quote(path));
    case Kind::broken_link:
      return fmt::format("; {} is a broken link", quote(path));
    case Kind::special:
      return fmt::format("; {} is not a regular file", quote(path));
    case Kind::file:
      break;
  }
  return fmt::format("; {} is a file, not a folder", quote(path));
}

std::string suggest_visible_name(std::string_view written, const FolderListing::Contents& folder) {
  Suggestion suggestion(written);
  for (const auto& [name, item] : folder.items) {
    if (!is_hidden_name(name)) {
      suggestion.consider(name);
    }
  }
  return suggestion.hint();
}

/// Follows `path` up to its first wildcard, and describes the part at which it goes wrong.
std::string explain_wrong_part(const FolderListing& root, const Project& project,
                               std::string_view path) {
  const FolderListing* folder = &root;
  std::string walked;
  while (!path.empty()) {
    const FolderListing::Contents& contents = folder->contents();
    const std::string_view part = take_part(path);
    if (part.find('*') != std::string_view::npos) {
      break;
    }
    const auto found = contents.find(part);
    const bool goes_on = found != contents.items.end() && found->second.kind == Kind::folder;
    if ((!goes_on || path.empty()) && !project.permits(contents.real_path)) {
      break;
    }
    if (found == contents.items.end() && contents.error) {
      return fmt::format("; cannot list the folder {}: {}", quote(walked.empty() ? "." : walked),
                         contents.error.message());
    }
    walked = join_path(walked, part);
    if (found == contents.items.end()) {
      return (path.empty() ? "" : "; there is no folder " + quote(walked)) +
             suggest_visible_name(part, contents);
    }
    if (path.empty() || !goes_on) {
      return explain_kind(found->second.kind, walked);
    }
    folder = found->second.listing.get();
  }
  return "";
}

}  // namespace

std::string explain_missing_file(const FolderListing& root, const Project& project,
                                 std::string_view folder, std::string_view written) {
  const std::string path = to_world_path(folder, written);
  if (written.empty()) {
    return "; the path is empty";
  }
  if (path.empty()) {
    return "; that is a folder, not a file";
  }
  if (std::ranges::any_of(written, is_ascii_control)) {
    return "; in quotes a '\\' starts an escape, so write '/' between folders";
  }
  if (written.find('*') != std::string_view::npos) {
    return "; wildcards work only in 'include'";
  }
  if (written.substr(1).starts_with(":\\") || written.substr(1).starts_with(":/")) {
    return "; a path cannot name a drive, so write it relative to this file";
  }
  const std::string from_root = to_world_path("", written);
  if (from_root != path && !glob(root, project, from_root, LetterCase::exact).files.empty()) {
    return fmt::format("; paths are relative to the file they are written in; did you mean {}?",
                       quote("/" + from_root));
  }
  const bool is_broken_link = !glob(root, project, path, LetterCase::exact).files.empty();
  const std::string letter_case = is_broken_link ? "" : explain_letter_case(root, project, path);
  return letter_case.empty() ? explain_wrong_part(root, project, path) : letter_case;
}

std::string explain_empty_match(const FolderListing& root, const Project& project,
                                std::string_view folder, std::string_view pattern) {
  const std::string path = to_world_path(folder, pattern);
  const std::string letter_case = explain_letter_case(root, project, path);
  return letter_case.empty() ? explain_wrong_part(root, project, path) : letter_case;
}

}  // namespace worldbake::baker
