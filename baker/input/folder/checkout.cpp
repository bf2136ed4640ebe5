#include "baker/input/folder/checkout.hpp"

#include <algorithm>
#include <sstream>
#include <string>

#include "baker/base/system/files.hpp"

namespace worldbake::baker {
namespace {

namespace fs = std::filesystem;

bool has_entry(const fs::path& folder, std::string_view name) {
  std::error_code ignored;
  return fs::exists(folder / name, ignored);
}

std::optional<fs::path> nearest_checkout(fs::path folder) {
  const auto is_here = [&](std::string_view mark) { return has_entry(folder, mark); };
  while (std::ranges::none_of(checkout_marks, is_here)) {
    if (!folder.has_relative_path()) {
      return std::nullopt;
    }
    folder = folder.parent_path();
  }
  return folder;
}

std::string_view without_padding(std::string_view text) {
  constexpr std::string_view padding = " \t\r\n\"";
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

/// Whether `file` has a line `key = value` for which `matches(key, value)` is true.
template <class Matches>
bool has_setting(const fs::path& file, const Matches& matches) {
  std::istringstream lines(read_file(file).value_or(""));
  for (std::string text; std::getline(lines, text);) {
    const std::string_view line = text;
    const std::size_t sign = line.find('=');
    if (sign != std::string_view::npos &&
        matches(without_padding(line.substr(0, sign)), without_padding(line.substr(sign + 1)))) {
      return true;
    }
  }
  return false;
}

/// Git gives both a submodule and a worktree a `.git` file that names the repository's folder. A
/// submodule's is under `modules`, and only a worktree's holds a `commondir`.
bool has_git_file_of_submodule(const fs::path& top) {
  constexpr std::string_view key = "gitdir:";
  const std::string text = read_file(top / ".git").value_or("");
  if (!text.starts_with(key)) {
    return false;
  }
  const std::string_view repository = without_padding(std::string_view(text).substr(key.size()));
  return repository.find("/modules/") != std::string_view::npos &&
         !has_entry(top / repository, "commondir");
}

/// Git's submodules, Mercurial's subrepositories and Subversion's externals all count.
bool is_submodule(const fs::path& inner, const fs::path& outer) {
  const std::string path = inner.lexically_relative(outer).generic_string();
  const auto names_submodule = [&](std::string_view key, std::string_view value) {
    return key == "path" && value == path;
  };
  const auto names_subrepository = [&](std::string_view key, std::string_view /*value*/) {
    return key == path;
  };
  return has_git_file_of_submodule(inner) || has_setting(outer / ".gitmodules", names_submodule) ||
         has_setting(outer / ".hgsub", names_subrepository) ||
         (has_entry(inner, ".svn") && has_entry(outer, ".svn"));
}

}  // namespace

std::optional<fs::path> find_checkout(const fs::path& folder) {
  std::optional<fs::path> top = nearest_checkout(folder);
  while (top && top->has_relative_path()) {
    const std::optional<fs::path> outer = nearest_checkout(top->parent_path());
    if (!outer || !is_submodule(*top, *outer)) {
      break;
    }
    top = outer;
  }
  return top;
}

}  // namespace worldbake::baker
