#include "baker/editors/content/identity.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/ranges.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/editors/content/names.hpp"
#include "formats/hashing/hash.hpp"
#include "formats/saves/scene_records.hpp"

namespace worldbake::baker::editors {
namespace {

/// Removes a property, and gives the names in it. An editor saves a field that nobody has filled in
/// as empty text or as null, and neither is a name.
std::vector<WrittenId> take_ids(Properties& properties, std::string_view name, bool may_be_list) {
  std::vector<WrittenId> ids;
  const auto found = std::ranges::find(properties, name, &Property::name);
  if (found == properties.end()) {
    return ids;
  }
  const bool is_list = may_be_list && found->kind == PropertyKind::list;
  for (const Property& item : is_list ? std::span(found->members) : std::span(&*found, 1)) {
    if (item.is_set && item.kind != PropertyKind::text) {
      throw Damage{item.place, fmt::format("{} must be text", name)};
    }
    if (const std::string_view text = trim(item.text); item.is_set && !text.empty()) {
      ids.push_back({std::string(text), item.place});
    }
  }
  properties.erase(found);
  return ids;
}

void apply_identity(Instance& object) {
  object.earlier_ids = take_ids(object.properties, "wb_was", true);
  object.editors_id = object.id;
  for (const WrittenId& id : take_ids(object.properties, "wb_id", false)) {
    object.id = plain_name(id.text);
  }
}

/// What tells a node from its namesakes, and does not change when other nodes come and go.
std::uint64_t fingerprint_of(const SceneObject& node, std::uint64_t parent) {
  const auto& [position, rotation, scale] = node.transform;
  return detail::hash(fmt::format("{}\n{}\n{} {} {} {} {} {} {}", node.name, node.class_name,
                                  parent, fmt::join(position, " "), rotation.x, rotation.y,
                                  rotation.z, rotation.w, fmt::join(scale, " ")));
}

/// The two containers hold the ids that have been met so far.
void tell_entities_apart(Map& map, std::set<std::string>& in_project,
                         std::map<std::string, Location>& in_level, Diagnostics& diagnostics) {
  for (MapObject& entity : map.objects) {
    const bool has_own_id = entity.id != entity.editors_id;
    if (!in_project.insert(entity.editors_id).second) {
      entity.editors_id = repeated_id_in(map.iid, entity.editors_id);
    }
    const auto [first, is_new] = in_level.emplace(entity.id, entity.place);
    if (!is_new && !has_own_id) {
      entity.id += '@' + map.id;
      entity.id = in_level.emplace(entity.id, entity.place).second ? entity.id : "";
      diagnostics.warning(Warning::repeated_id, entity.place,
                          "this iid is used twice, so this entity gets " +
                              (entity.id.empty() ? "no id" : "the id " + quote(entity.id)),
                          {{first->second, "the first is here"}});
    }
  }
}

}  // namespace

void apply_identities(Map& map) {
  map.earlier_ids = take_ids(map.properties, "wb_was", true);
  for (MapObject& object : map.objects) {
    apply_identity(object);
    // The id of a Tiled object starts with its map's name, so it is renamed with the map.
    if (!map.ref_prefix.empty() && object.id.starts_with(map.ref_prefix)) {
      for (const WrittenId& earlier : map.earlier_ids) {
        object.earlier_ids.push_back(
            {earlier.text + object.id.substr(map.id.size()), earlier.place});
      }
    }
  }
}

std::string repeated_id_in(std::string_view map_iid, std::string_view entity_iid) {
  return fmt::format("{}/{}", map_iid, plain_name(entity_iid));
}

void tell_repeated_ids_apart(std::span<const EditorLevel> levels_of_project,
                             Diagnostics& diagnostics) {
  std::set<std::string> in_project;
  for (const EditorLevel& level : levels_of_project) {
    std::map<std::string, Location> in_level;
    for (const Placement& placement : level.maps) {
      if (placement.path.empty()) {
        tell_entities_apart(*placement.map, in_project, in_level, diagnostics);
      }
    }
  }
}

void apply_identities(std::span<SceneObject> scene, bool is_prefab) {
  std::vector<std::uint64_t> prints;
  std::map<std::uint64_t, std::pair<std::size_t, std::size_t>> twins;  // How many, and how far.
  for (SceneObject& node : scene) {
    apply_identity(node);
    const std::uint64_t of_parent = node.parent ? prints[*node.parent] : 0;
    // In a prefab, nodes under different parents may have one name.
    const std::uint64_t of_name = detail::hash(node.editors_id) + (is_prefab ? 3 * of_parent : 0);
    prints.push_back(node.is_numbered ? fingerprint_of(node, of_parent) : of_name);
    ++twins[prints.back()].first;
  }
  // Nodes that are alike in every way are told apart by their order, while their number stays.
  for (std::size_t index = 0; index < scene.size(); ++index) {
    auto& [count, seen] = twins[prints[index]];
    SceneObject& node = scene[index];
    if (node.is_numbered && is_prefab) {
      const std::string id = fmt::format("{}#{:08x}{}", plain_name(node.name), prints[index] >> 32U,
                                         count > 1 ? fmt::format(".{}.{}", seen++, count) : "");
      if (node.id == node.editors_id) {
        node.id = id;
      } else {
        node.earlier_ids.push_back({id, node.place});
      }
    } else if (node.is_numbered) {
      node.earlier_ids.push_back(
          {fmt::format("{}{:016x}.{}.{}", detail::fingerprint_prefix, prints[index], seen++, count),
           node.place});
    }
  }
}

}  // namespace worldbake::baker::editors
