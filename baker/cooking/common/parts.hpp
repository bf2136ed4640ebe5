#pragma once

// A model file holds many resources, so a path may go on to name one *part* of it. This is also how
// one resource names another that it needs.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "baker/cooking/common/cook_options.hpp"
#include "worldbake/values/links.hpp"

namespace worldbake::baker {

/// A kind of part: `#mesh:Sword` is an item of a glTF file's `meshes`.
struct PartKind {
  ResourceKind kind;
  std::string_view word;
  std::string_view plural;
  std::string_view gltf_list;
};

inline constexpr PartKind part_kinds[] = {
    {ResourceKind::mesh, "mesh", "meshes", "meshes"},
    {ResourceKind::material, "material", "materials", "materials"},
    {ResourceKind::texture, "image", "images", "images"},
    {ResourceKind::skeleton, "skeleton", "skeletons", "skins"},
    {ResourceKind::animation, "animation", "animations", "animations"},
};

/// The row for a kind of resource, or null if files have no such parts.
const PartKind* part_kind_of(ResourceKind kind);

/// The row for the word that `part` starts with, or null if that is not a word and a colon.
const PartKind* part_kind_in(std::string_view part);

/// The number that `text` is, if it has only digits and no needless zero.
std::optional<std::size_t> as_index(std::string_view text);

/// The index of the item that `part` names by its index or else by its name. With no part, a list
/// must have just one item. Throws Uncookable.
std::size_t find_part(std::string_view part, ResourceKind kind,
                      std::span<const std::string_view> names);

/// What follows a file's path in the name of a resource that has these options, before any rule has
/// changed them. A texture's role is part of its name, since one image can have several.
std::string suffix_for(const CookOptions& options);

/// A resource that another one needs, such as a material's texture.
struct NeededResource {
  ResourceKind kind = ResourceKind::raw;
  std::string file;       ///< A world path.
  CookOptions options{};  ///< The world's rules are applied to these.

  Id id() const { return id_of(file + suffix_for(options)); }

  static auto members(auto& self) { return tie_members<3>(self); }
};

/// The resource for a part of a file, which `name` gives by its name or its index.
NeededResource part_of(std::string file, ResourceKind kind, std::string_view name);

}  // namespace worldbake::baker
