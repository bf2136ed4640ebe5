#include "baker/input/folder/project.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/base/system/system.hpp"
#include "baker/input/folder/checkout.hpp"

namespace worldbake::baker {
namespace {

/// What follows `top` in `path`. Nothing unless `path` is `top` or lies below it.
std::optional<std::string_view> path_below(std::string_view top, std::string_view path) {
  if (top.empty() || !path.starts_with(top)) {
    return std::nullopt;
  }
  path.remove_prefix(top.size());
  const bool ends_a_part = top.ends_with('/') || path.empty() || path.starts_with('/');
  return ends_a_part ? std::optional(path) : std::nullopt;
}

bool has_hidden_part(std::string_view path) {
  while (!path.empty()) {
    if (is_hidden_name(take_part(path))) {
      return true;
    }
  }
  return false;
}

/// Whether a file could be what it is wanted as. The extension is the real file's, since a link can
/// have any name.
bool suits_use(std::string_view real_path, FileUse use) {
  const std::string extension = extension_of(real_path);
  switch (use) {
    case FileUse::image_or_sound:  // The decoders take nothing else, and quote nothing.
    // Tilesets and templates can have any extension, so their reader checks what they are.
    case FileUse::tileset_or_template:
      return true;
    case FileUse::mesh:
      return extension == ".gltf" || extension == ".glb" || extension == ".obj" ||
             extension == ".mtl";
    case FileUse::mesh_buffer:
      return extension == ".bin" || extension == ".glbin" || extension == ".glbuf";
    case FileUse::tiled_project:
      return extension == ".tiled-project";
    case FileUse::other:
      break;
  }
  return false;
}

}  // namespace

bool is_hidden_name(std::string_view name) {
  return name.starts_with('.') ||
         std::ranges::find(checkout_marks, name) != std::end(checkout_marks);
}

Project::Project(const std::string& folder, std::span<const std::string> allowed) {
  const std::filesystem::path real_folder = system::real_path_of(folder.empty() ? "." : folder);
  checkout_ = find_checkout(real_folder).value_or("").generic_string();
  tops_ = {checkout_.empty() ? real_folder.parent_path().generic_string() : checkout_,
           real_folder.generic_string()};
  for (const std::string& path : allowed) {
    tops_.push_back(system::real_path_of(path));
  }
}

bool Project::is_in_checkout(std::string_view real_path) const {
  return path_below(checkout_, real_path).has_value();
}

bool Project::permits(std::string_view real_path, FileUse use) const {
  const auto holds_it = [&](const std::string& top) {
    const std::optional<std::string_view> rest = path_below(top, real_path);
    return rest && !has_hidden_part(*rest);
  };
  return std::ranges::any_of(tops_, holds_it) || (checkout_.empty() && suits_use(real_path, use));
}

std::uint32_t Project::permitted_uses(std::string_view real_path) const {
  if (permits(real_path)) {
    return ~std::uint32_t{0};
  }
  std::uint32_t uses = 0;
  for (unsigned use = 0; use <= static_cast<unsigned>(FileUse::tileset_or_template); ++use) {
    uses |= permits(real_path, static_cast<FileUse>(use)) ? 1U << use : 0U;
  }
  return uses;
}

std::string Project::refusal(std::string_view written, std::string_view real_path) const {
  const auto is_above = [&](const std::string& top) {
    return path_below(top, real_path).has_value();
  };
  if (std::ranges::any_of(tops_, is_above)) {
    return quote(written) + " leads to a hidden file or folder; to read it, name that with --allow";
  }
  return fmt::format(
      "{} leads outside the project, which is {}; to read it, add its folder with --allow",
      quote(written),
      checkout_.empty() ? "the folder above the root file's" : "the checkout of the root file");
}

}  // namespace worldbake::baker
