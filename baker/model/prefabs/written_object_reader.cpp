#include "baker/model/prefabs/written_object_reader.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/input/tree/vectors.hpp"
#include "baker/model/prefabs/prefab_table.hpp"

namespace worldbake::baker {
namespace {

// An object takes all these keys but the last three, and a prefab takes all but the first two.
constexpr std::array<std::string_view, 20> object_keys{
    "id",     "parent",     "type",     "prefab", "position",  "rotation", "scale",
    "fields", "components", "children", "radius", "tags",      "dormant",  "layer",
    "split",  "on",         "was",      "doc",    "spawnable", "scene"};

}  // namespace

WrittenObject WrittenObjectReader::read(Node node, Role role, bool is_shared) const {
  WrittenObject written;
  written.place = node.location();
  written.is_shared = is_shared;
  if (!node.is_mapping() && (role != Role::prefab || !node.is_null())) {
    reader_.mismatch(node, role == Role::prefab ? "a prefab" : "an object",
                     "a mapping, such as {type: Tree}");
    written.is_broken = true;
  }
  for (const Entry entry : node.entries()) {
    if (!read_identity(entry, role, written) && !read_placement(entry, role, written) &&
        !read_contents(entry, written)) {
      report_unknown_key(entry.key, role);
      written.is_broken = true;
    }
  }
  if (role != Role::prefab && !written.id && !written.earlier_names.empty() && !node.find("id")) {
    reader_.complain(*node.find("was"), "was", "gives earlier ids, but this object has no id");
  }
  return written;
}

// A node comes after its parent, so going backward meets all its children before it.
WrittenObject WrittenObjectReader::read_scene(Node list) const {
  std::vector<std::vector<WrittenObject>> children(list.size() + 1);
  const auto adopt = [&](WrittenObject& parent, std::vector<WrittenObject>& own) {
    std::ranges::reverse(own);
    parent.children = keep_children(own);
  };
  for (std::size_t index = list.size(); index-- > 0;) {
    WrittenObject node = read(list[index], Role::object, true);
    adopt(node, children[index]);
    const std::optional<Mention> parent = std::exchange(node.parent, std::nullopt);
    children[parent ? parse_integer(parent->name).value.magnitude : list.size()].push_back(node);
  }
  WrittenObject scene;
  scene.place = list.location();
  scene.is_shared = true;
  adopt(scene, children.back());
  return scene;
}

bool WrittenObjectReader::read_identity(const Entry& entry, Role role,
                                        WrittenObject& written) const {
  const std::string_view key = entry.key.text();
  if (key == "type") {
    const std::optional<Mention> name = reader_.name(entry.value, "type");
    written.type = name ? schema_.find(*name, Kind::object, reader_.diagnostics()) : nullptr;
    written.type_place = entry.value.location();
    written.is_broken |= written.type == nullptr;
  } else if (key == "id" && role != Role::prefab) {
    written.id = reader_.plain_name(entry.value, "id");
  } else if (key == "prefab") {
    read_prefab_uses(entry.value, written);
  } else if (key == "was") {
    if (role != Role::prefab) {  // The prefab table has already read the bases of prefabs.
      written.earlier_names = arena_.copy_all(reader_.names(entry.value, "was"));
    }
  } else if (key == "doc" && role == Role::prefab) {
    reader_.text(entry.value, "doc");
  } else {
    return (key == "spawnable" || key == "scene") && role == Role::prefab;
  }
  return true;
}

bool WrittenObjectReader::read_placement(const Entry& entry, Role role,
                                         WrittenObject& written) const {
  const std::string_view key = entry.key.text();
  if (key == "position") {
    written.position = read_position(entry.value, "position", reader_);
  } else if (key == "rotation") {
    written.rotation = read_rotation(entry.value, "rotation", up_, reader_);
  } else if (key == "scale") {
    written.scale = read_scale(entry.value, reader_);
  } else if (key == "layer") {
    written.layer = reader_.name(entry.value, "layer");
  } else if (key == "on") {
    written.ground = entry.value.is_null() ? Mention() : reader_.name(entry.value, "on");
  } else if (key == "split") {
    written.is_split = reader_.boolean(entry.value, "split");
  } else if (key == "parent" && role == Role::object) {
    written.parent = entry.value.is_null() ? std::nullopt : reader_.name(entry.value, "parent");
  } else {
    return false;
  }
  return true;
}

bool WrittenObjectReader::read_contents(const Entry& entry, WrittenObject& written) const {
  const std::string_view key = entry.key.text();
  if (key == "fields") {
    written.traits.fields = entry.value;
  } else if (key == "components") {
    written.traits.components = entry.value;
  } else if (key == "tags") {
    written.traits.tags = entry.value;
  } else if (key == "radius") {
    written.traits.radius = entry.value;
  } else if (key == "dormant") {
    written.traits.dormant = entry.value;
  } else if (key == "children") {
    read_children(entry.value, written);
  } else {
    return false;
  }
  return true;
}

void WrittenObjectReader::read_prefab_uses(Node node, WrittenObject& written) const {
  std::vector<PrefabUse> uses;
  for (const Mention& name : reader_.names(node, "prefab")) {
    if (const Prefab* prefab = prefabs_.find(name, reader_.diagnostics())) {
      uses.push_back({prefab, name.place});
    }
  }
  written.is_broken |= !node.is_null() && uses.size() != (node.is_sequence() ? node.size() : 1);
  written.prefabs = arena_.copy_all(uses);
  written.has_prefab_key = !node.is_null();
}

void WrittenObjectReader::read_children(Node node, WrittenObject& written) const {
  reader_.is_sequence(node, "children");
  std::vector<WrittenObject> children;
  for (const Node item : node.items()) {
    children.push_back(read(item, Role::child, written.is_shared));
  }
  written.children = keep_children(children);
  written.replaces_children = node.replaces();
}

/// Drops and reports each child that repeats an id.
std::span<const WrittenObject> WrittenObjectReader::keep_children(
    std::vector<WrittenObject>& children) const {
  std::map<std::string_view, Location> ids;
  std::erase_if(children, [&](const WrittenObject& child) {
    const bool repeats = child.id && !ids.emplace(child.id->name, child.id->place).second;
    if (repeats) {
      reader_.diagnostics().error(child.id->place,
                                  fmt::format("two children have the id {}", quote(child.id->name)),
                                  {{ids[child.id->name], "the other is here"}});
    }
    return repeats;
  });
  return arena_.copy_all(children);
}

void WrittenObjectReader::report_unknown_key(Node key, Role role) const {
  if (role == Role::child && key.text() == "parent") {
    reader_.complain(key, "a child", "cannot have a 'parent': the object that lists it is that");
  } else if (role == Role::prefab) {
    reader_.unknown_key(key, "a prefab", std::span(object_keys).subspan(2));
  } else {
    reader_.unknown_key(key, "an object", std::span(object_keys).first(object_keys.size() - 3));
  }
}

}  // namespace worldbake::baker
