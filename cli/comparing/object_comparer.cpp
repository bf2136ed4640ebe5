#include "cli/comparing/object_comparer.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "cli/baked/object_json.hpp"
#include "cli/comparing/value_text.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::cli {
namespace {

constexpr std::array<std::size_t, 2> both_sides{0, 1};

/// The most that a coordinate can move by being stored relative to another page's origin.
constexpr double position_rounding = 0.0006;

/// One of the attributes that every object has, as opposed to the fields of its type.
struct ObjectAttribute {
  std::string_view name;
  std::string text;
};

auto attributes_of(const ObjectInChunk& entry, const Names& names) {
  const Object& object = entry.object;
  const Position position = shortest_position(object);
  const Quat rotation = object.rotation();
  const Vec3 scale = object.scale();
  return std::to_array<ObjectAttribute>({
      {"type", std::string(object.type_name())},
      {"chunk", std::string(entry.chunk)},
      {"parent", object.parent() ? names.bare_text_of(object.parent()) : "null"},
      {"position", fmt::format("[{}, {}, {}]", position.x, position.y, position.z)},
      {"rotation", fmt::format("[{}, {}, {}, {}]", rotation.x, rotation.y, rotation.z, rotation.w)},
      {"scale", fmt::format("[{}, {}, {}]", scale.x, scale.y, scale.z)},
      {"radius", fmt::format("{}", object.radius())},
      {"dormant", object.is_dormant() ? "true" : "false"},
  });
}

/// A position is stored relative to its page, so its rounding can change when nothing else has.
bool is_only_rounded_otherwise(const Object& one, const Object& other) {
  const Position first = one.position();
  const Position second = other.position();
  return one.place().page->origin != other.place().page->origin &&
         std::max({std::abs(first.x - second.x), std::abs(first.y - second.y),
                   std::abs(first.z - second.z)}) < position_rounding;
}

std::vector<ValueChange> attribute_changes(const ObjectInChunk& before, const ObjectInChunk& after,
                                           const Names& names) {
  const auto earlier = attributes_of(before, names);
  const auto later = attributes_of(after, names);
  std::vector<ValueChange> changes;
  for (std::size_t index = 0; index < later.size(); ++index) {
    const auto& [name, text] = later[index];
    if (earlier[index].text != text &&
        !(name == "position" && is_only_rounded_otherwise(before.object, after.object))) {
      changes.push_back({std::string(name), earlier[index].text, text});
    }
  }
  return changes;
}

/// Whether it is shown member by member. An empty struct or map is shown whole, as `{}`.
bool is_opened_up(const Value& value) {
  return value.kind() == Kind::object || (has_keys(value) && value.size() != 0);
}

std::string path_of_member(const std::string& path, std::string_view name) {
  const bool is_plain = !name.empty() && name.find_first_of(".\"\n") == std::string_view::npos;
  return is_plain ? fmt::format("{}.{}", path, name) : fmt::format("{}.{:?}", path, name);
}

}  // namespace

std::uint64_t ObjectComparer::hash_of(const ObjectInChunk& entry) {
  std::uint64_t hash = hash_of_contents(entry.object);
  for (const ObjectAttribute& attribute : attributes_of(entry, names_)) {
    hash = detail::hash_numbers({hash, detail::hash(attribute.text)});
  }
  return hash;
}

bool ObjectComparer::differ(const ObjectInChunk& before, const ObjectInChunk& after) {
  return hash_of_contents(before.object) != hash_of_contents(after.object) ||
         !attribute_changes(before, after, names_).empty();
}

std::vector<ValueChange> ObjectComparer::changes_between(const ObjectInChunk& before,
                                                         const ObjectInChunk& after) {
  Walk walk{{Expansion(before.object), Expansion(after.object)},
            attribute_changes(before, after, names_)};
  if (hashes_.of_tags(before.object) != hashes_.of_tags(after.object)) {
    walk.changes.push_back(
        {"tags", tags_text(before.object, names_), tags_text(after.object, names_)});
  }
  add_changes("fields", {before.object.fields(), after.object.fields()}, walk);
  add_component_changes({before.object, after.object}, walk);
  std::ranges::sort(walk.changes, {}, &ValueChange::path);
  return std::move(walk.changes);
}

std::uint64_t ObjectComparer::hash_of_contents(const Object& object) {
  Expansion expansion(object);
  return detail::hash_numbers({hashes_.of_tags(object),
                               hashes_.of_value(object.fields(), expansion),
                               hashes_.of_components(object, expansion)});
}

/// The hash is zero for a side that lacks the value.
ObjectComparer::Both<std::uint64_t> ObjectComparer::hashes_of(const Values& values, Walk& walk) {
  Both<std::uint64_t> hashes{};
  for (const std::size_t side : both_sides) {
    if (values[side]) {
      hashes[side] = hashes_.of_value(*values[side], walk.expansions[side]);
    }
  }
  return hashes;
}

/// `gather(side, members)` adds the members of one side. It is called only the first time that a
/// pair of owners with these hashes is met.
template <class Gather>
const ObjectComparer::Members& ObjectComparer::members_that_differ(Both<std::uint64_t> hashes,
                                                                   Walk& walk, Gather gather) {
  const auto [entry, is_new] = differing_members_.try_emplace(hashes);
  if (is_new) {
    for (const std::size_t side : both_sides) {
      gather(side, entry->second);
    }
    std::erase_if(entry->second, [&](const Members::value_type& member) {
      const auto [before, after] = hashes_of(member.second, walk);
      return before == after;
    });
  }
  return entry->second;
}

void ObjectComparer::add_changes(const std::string& path, const Values& values, Walk& walk) {
  Both<std::optional<std::string>> texts;
  for (const std::size_t side : both_sides) {
    if (values[side] && !is_opened_up(*values[side])) {
      texts[side] = value_text(*values[side], names_, walk.expansions[side]);
    }
  }
  const bool has_no_members = texts[0] && texts[1];
  if (texts[0] != texts[1]) {
    walk.changes.push_back({path, std::move(texts[0]), std::move(texts[1])});
  }
  if (has_no_members) {
    return;
  }
  const auto gather = [&](std::size_t side, Members& members) {
    const Value owner = values[side].value_or(Value());
    for (std::size_t index = 0, count = has_keys(owner) ? owner.size() : 0; index < count;
         ++index) {
      members[owner.name_at(index)][side] = owner.at(index);
    }
  };
  for (const auto& [name, member] : members_that_differ(hashes_of(values, walk), walk, gather)) {
    add_changes(path_of_member(path, name), member, walk);
  }
}

void ObjectComparer::add_component_changes(const Both<Object>& objects, Walk& walk) {
  const Both<std::uint64_t> hashes{hashes_.of_components(objects[0], walk.expansions[0]),
                                   hashes_.of_components(objects[1], walk.expansions[1])};
  const auto gather = [&](std::size_t side, Members& members) {
    for (std::size_t index = 0; index < objects[side].component_count(); ++index) {
      const Value component = objects[side].component_at(index);
      members[component.type_name()][side] = component;
    }
  };
  for (const auto& [name, component] : members_that_differ(hashes, walk, gather)) {
    add_changes(fmt::format("components.{}", name), component, walk);
  }
}

}  // namespace worldbake::cli
