// Decides which files a bake may read. Sources can come from a stranger's pull request, and a bake
// and its log are often published, so a path in a source must not reach just any file.
//
// Every path here is a *real path*: absolute, with its links followed. The answers depend on the
// path alone, never on whether a file is there, so that a refusal tells nothing about the disk.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace worldbake::baker {

/// What a file is wanted as. With no checkout, all but `other` may lie outside the project.
enum class FileUse : std::uint8_t {
  other,
  image_or_sound,
  mesh,
  mesh_buffer,
  tiled_project,
  tileset_or_template
};

/// Whether a file or folder of this name is hidden.
bool is_hidden_name(std::string_view name);

class Project {
 public:
  /// `folder` is that of the root file. It and `allowed`, which are paths from the command line,
  /// may be read wherever they are.
  Project(const std::string& folder, std::span<const std::string> allowed);

  /// The top of the checkout that holds the root file. Empty if there is none.
  const std::string& checkout() const { return checkout_; }
  bool is_in_checkout(std::string_view real_path) const;

  bool permits(std::string_view real_path, FileUse use = FileUse::other) const;

  /// A bit for each use that is permitted. It is the same in every copy of a project.
  std::uint32_t permitted_uses(std::string_view real_path) const;

  /// The message for a path that is not permitted, and that was `written` so.
  std::string refusal(std::string_view written, std::string_view real_path) const;

  bool operator==(const Project&) const = default;
  static auto members(auto& self) { return std::tie(self.checkout_, self.tops_); }

 private:
  std::string checkout_;
  /// These folders may be read, with all below them that is not hidden.
  std::vector<std::string> tops_;
};

}  // namespace worldbake::baker
