#include "baker/input/folder/glob.hpp"

#include <deque>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "baker/base/support/ascii.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/base/text/unicode.hpp"

namespace worldbake::baker {
namespace {

using Kind = FolderListing::Kind;

bool fits_stars(std::string_view pattern, std::string_view name, LetterCase letter_case) {
  const auto take = [&](std::string_view piece) {
    const std::string_view start = name.substr(0, piece.size());
    const bool is_same =
        letter_case == LetterCase::exact ? start == piece : equal_ignoring_case(start, piece);
    name.remove_prefix(is_same ? piece.size() : 0);
    return is_same;
  };
  std::size_t star = pattern.find('*');
  if (!take(pattern.substr(0, star))) {
    return false;
  }
  while (star != std::string_view::npos) {
    pattern.remove_prefix(star + 1);
    star = pattern.find('*');
    const std::string_view piece = pattern.substr(0, star);
    // The last piece must end the name. Each other piece is best matched at its earliest place.
    if (star == std::string_view::npos && name.size() > piece.size()) {
      name.remove_prefix(name.size() - piece.size());
    }
    while (!take(piece)) {
      if (name.empty()) {
        return false;
      }
      name.remove_prefix(1);
    }
  }
  return name.empty();
}

bool name_matches(std::string_view pattern, std::string_view name, LetterCase letter_case) {
  const bool is_hidden_from_it =
      (is_hidden_name(name) && pattern.starts_with('*')) || (name == ".." && pattern != "..");
  return !is_hidden_from_it && fits_stars(composed(pattern), composed(name), letter_case);
}

class GlobSearch {
 public:
  GlobSearch(const Project& project, LetterCase letter_case)
      : project_(project), letter_case_(letter_case) {}

  GlobResult run(const FolderListing& root, std::string_view pattern) {
    const std::string_view fixed = folder_of(pattern.substr(0, pattern.find('*')));
    // This comes first, so that the result does not show whether such a folder exists.
    if (pattern.find('*') != std::string_view::npos &&
        !project_.permits(follow_path(root, fixed).real_path)) {
      result_.refused.emplace_back(fixed);
      return std::move(result_);
    }
    free_size_ = pattern.size() - fixed.size();
    steps_.push_back({&root, "", pattern});
    while (!steps_.empty()) {
      const Step step = std::move(steps_.front());
      steps_.pop_front();
      take(step);
    }
    return std::move(result_);
  }

 private:
  /// A folder, and the part of the pattern that is left to match in it.
  struct Step {
    const FolderListing* folder;
    std::string path;
    std::string_view pattern;

    std::string path_of(const std::string& name) const {
      return join_path(path, folder->contents().usual_spelling(name));
    }
  };

  void take(const Step& step) {
    if (step.folder->contents().error) {
      result_.unreadable_folders.push_back(step.path);
    }
    std::string_view rest = step.pattern;
    const std::string_view part = take_part(rest);
    const bool lacks_part =
        step.folder->contents().find(part) == step.folder->contents().items.end();
    if (part.find('*') != std::string_view::npos || rest.empty() || lacks_part) {
      result_.folders.push_back(step.path);
    }
    if (part != "**") {
      match_names(step, part, rest);
    } else if (entered_.emplace(step.folder->contents().real_path, rest.size()).second) {
      descend(step);
      steps_.push_front({step.folder, step.path, rest.empty() ? "*" : rest});
    }
  }

  /// Whether the project permits an item. An item that is refused is noted in the result.
  bool admit(const Step& step, const std::string& name, const FolderListing::Item& item) {
    const bool is_permitted = project_.permits(step.folder->contents().real_path_of(name, item));
    if (!is_permitted) {
      result_.refused.push_back(join_path(step.path, name));
    }
    return is_permitted;
  }

  void match_names(const Step& step, std::string_view part, std::string_view rest) {
    for (const auto& [name, item] : step.folder->contents().items) {
      if (!name_matches(part, name, letter_case_)) {
        continue;
      }
      // A broken link is matched so that reading it fails. Otherwise a file could drop out of a
      // world unseen.
      if (rest.empty() && (item.kind == Kind::file || item.kind == Kind::broken_link)) {
        if (admit(step, name, item)) {
          result_.files.push_back(step.path_of(name));
        }
      } else if (!rest.empty() && item.kind == Kind::folder &&
                 (rest.size() + 1 >= free_size_ || admit(step, name, item))) {
        steps_.push_front({item.listing.get(), step.path_of(name), rest});
      }
    }
  }

  void descend(const Step& step) {
    const std::string here = join_path(step.folder->contents().real_path, "");
    for (const auto& [name, item] : step.folder->contents().items) {
      if (item.kind != Kind::folder || is_hidden_name(name)) {
        continue;
      }
      Step next{item.listing.get(), step.path_of(name), step.pattern};
      if (!item.is_link) {
        steps_.push_front(std::move(next));
      } else if (!here.starts_with(join_path(item.target, "")) && admit(step, name, item)) {
        // Links are followed last, so that a folder which a link also leads to is found by its own
        // name.
        steps_.push_back(std::move(next));
      }
    }
  }

  const Project& project_;
  LetterCase letter_case_;
  /// The size of the pattern after the folders that it names outright. Those may lead out of the
  /// project and back in.
  std::size_t free_size_ = 0;
  std::deque<Step> steps_;
  std::set<std::pair<std::string_view, std::size_t>> entered_;
  GlobResult result_;
};

}  // namespace

// Only the latest `**` ever has to take more parts, so the time is at most quadratic.
bool path_matches(std::string_view pattern, std::string_view path) {
  std::optional<std::pair<std::string_view, std::string_view>> after_stars;
  while (!path.empty()) {
    const std::string_view part = take_part(pattern);
    if (part == "**") {
      after_stars = {pattern, path};
    } else if (part.empty() ||
               !fits_stars(composed(part), composed(take_part(path)), LetterCase::exact)) {
      if (!after_stars) {
        return false;
      }
      take_part(after_stars->second);
      std::tie(pattern, path) = *after_stars;
    }
  }
  return pattern.empty();
}

GlobResult glob(const FolderListing& root, const Project& project, std::string_view pattern,
                LetterCase letter_case) {
  return GlobSearch(project, letter_case).run(root, pattern);
}

}  // namespace worldbake::baker
