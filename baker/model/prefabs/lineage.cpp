#include "baker/model/prefabs/lineage.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"

namespace worldbake::baker {

/// A set of prefabs that never changes: adding one makes a new set, which shares most of the old.
/// It is a tree in which each bit of a prefab's number, from the lowest, picks the next branch.
struct PrefabSet {
  std::size_t number = 0;
  std::array<const PrefabSet*, 2> branches{};
};

namespace {

const Lineage empty_lineage;

bool contains(const PrefabSet* set, const Prefab& prefab) {
  for (std::size_t way = prefab.number; set != nullptr && set->number != prefab.number; way /= 2) {
    set = set->branches[way % 2];
  }
  return set != nullptr;
}

const PrefabSet* with_member(const PrefabSet* set, std::size_t number, std::size_t way,
                             Arena& arena) {
  if (set == nullptr) {
    return arena.keep(PrefabSet{number});
  }
  PrefabSet copy = *set;
  copy.branches[way % 2] = with_member(set->branches[way % 2], number, way / 2, arena);
  return arena.keep(copy);
}

/// Checks that the types of a written object's prefabs agree with each other, and with its own
/// type.
bool has_agreeing_types(const WrittenObject& written, Diagnostics& diagnostics) {
  const Prefab* narrowest = nullptr;
  for (const auto& [prefab, place] : written.prefabs) {
    if (prefab->type == nullptr) {
      continue;
    }
    if (narrowest == nullptr || prefab->type->is_a(*narrowest->type)) {
      narrowest = prefab;
    } else if (!narrowest->type->is_a(*prefab->type)) {
      diagnostics.error(place, fmt::format("the prefab {} is of type {} and {} is of type {}, and "
                                           "neither type derives from the other",
                                           quote(prefab->name.name), prefab->type->name,
                                           quote(narrowest->name.name), narrowest->type->name));
      return false;
    }
  }
  if (narrowest != nullptr && written.type != nullptr && !written.type->is_a(*narrowest->type)) {
    diagnostics.error(
        written.type_place,
        fmt::format("{} does not derive from {}, the type of the prefab {}", written.type->name,
                    narrowest->type->name, quote(narrowest->name.name)),
        {{narrowest->name.place, "declared here"}});
    return false;
  }
  return true;
}

void take_type(const WrittenObject& written, Lineage& lineage) {
  if (written.type == nullptr || lineage.misfit != nullptr) {
    return;
  }
  if (lineage.narrowest == nullptr || written.type->is_a(*lineage.narrowest->type)) {
    lineage.narrowest = &written;
  } else if (!lineage.narrowest->type->is_a(*written.type)) {
    lineage.misfit = &written;
  }
}

}  // namespace

const Lineage& LineageFinder::of_root(const WrittenObject& written) {
  // A prefab is not remembered in this role, since a mistake in it may yet have it emptied.
  return add_link(of_prefabs(written.prefabs), written, true, false);
}

const Lineage& LineageFinder::of_prefabs(std::span<const PrefabUse> uses) {
  const Lineage* lineage = &empty_lineage;
  for (const PrefabUse& use : uses) {
    lineage = &with_prefab(*lineage, *use.prefab);
  }
  return *lineage;
}

// The walk keeps its own stack, since a chain can be longer than the call stack allows.
const Lineage& LineageFinder::with_prefab(const Lineage& start, const Prefab& prefab) {
  struct Visit {
    const Prefab* prefab;
    const Lineage* start;
    std::size_t next_base = 0;
  };
  std::vector<Visit> path;
  const Lineage* lineage = &start;
  const auto enter = [&](const Prefab& each) {
    if (const auto found = known_.find({lineage, &each.written}); found != known_.end()) {
      lineage = found->second;
    } else if (!contains(lineage->prefabs, each)) {
      path.push_back({&each, lineage});
    }
  };
  for (enter(prefab); !path.empty();) {
    Visit& visit = path.back();
    const WrittenObject& written = visit.prefab->written;
    if (visit.next_base < written.prefabs.size()) {
      enter(*written.prefabs[visit.next_base++].prefab);
      continue;
    }
    Lineage& link = add_link(*lineage, written, false, true);
    link.prefabs = with_member(link.prefabs, visit.prefab->number, visit.prefab->number, lasting_);
    known_[{visit.start, &written}] = lineage = &link;
    path.pop_back();
  }
  return *lineage;
}

const Lineage& LineageFinder::with_written_child(const Lineage& lineage,
                                                 const WrittenObject& written) {
  if (!lineage.is_lasting || !written.is_shared) {
    return add_link(lineage, written, true, false);
  }
  const Lineage*& known = known_[{&lineage, &written}];
  known = known != nullptr ? known : &add_link(lineage, written, true, true);
  return *known;
}

// An override's `prefab` takes the place of the child's, and comes before all that is written for
// the child itself.
const Lineage& LineageFinder::overridden(const Lineage& child, const WrittenObject& written) {
  if (!written.has_prefab_key) {
    return with_written_child(child, written);
  }
  std::vector<const WrittenObject*> own{&written};
  for (const Lineage* link = &child; link->own_count != 0; link = link->earlier) {
    own.push_back(link->written);
  }
  const Lineage* lineage = &of_prefabs(written.prefabs);
  for (auto each = own.rbegin(); each != own.rend(); ++each) {
    lineage = &with_written_child(*lineage, **each);
  }
  return *lineage;
}

Lineage::Children LineageFinder::children_of(const Lineage& lineage) {
  std::vector<const Lineage*> pending;
  const Lineage* link = lineage.with_children;
  while (link != nullptr && !link->children) {
    pending.push_back(link);
    link = link->written->replaces_children ? nullptr : link->earlier->with_children;
  }
  Lineage::Children children = link != nullptr ? *link->children : Lineage::Children();
  for (auto each = pending.rbegin(); each != pending.rend(); ++each) {
    children = (*each)->children.emplace(merge_children(**each, children));
  }
  return children;
}

Lineage::Children LineageFinder::merge_children(const Lineage& link, Lineage::Children inherited) {
  std::vector<const Lineage*> children(inherited.begin(), inherited.end());
  std::map<std::string_view, std::size_t> by_id;
  for (std::size_t index = 0; index < children.size(); ++index) {
    if (const std::optional<Mention>& id = children[index]->written->id) {
      by_id.emplace(id->name, index);
    }
  }
  for (const WrittenObject& child : link.written->children) {
    if (const auto found = child.id ? by_id.find(child.id->name) : by_id.end();
        found != by_id.end()) {
      children[found->second] = &overridden(*children[found->second], child);
    } else {
      children.push_back(&overridden(empty_lineage, child));
    }
  }
  return (link.is_lasting ? lasting_ : scratch_).copy_all(children);
}

Lineage& LineageFinder::add_link(const Lineage& earlier, const WrittenObject& written, bool is_own,
                                 bool is_lasting) {
  Lineage& link = (is_lasting ? lasting_ : scratch_).make<Lineage>(1).front() = earlier;
  link.earlier = &earlier;
  link.written = &written;
  link.own_count += is_own ? 1 : 0;
  link.is_lasting = is_lasting;
  link.is_broken |= written.is_broken;
  link.has_disagreement |= !has_agreeing_types(written, diagnostics_);
  link.position = written.position ? &written : earlier.position;
  link.rotation = written.rotation ? &written : earlier.rotation;
  link.scale = written.scale ? &written : earlier.scale;
  link.layer = written.layer ? &written : earlier.layer;
  link.ground = written.ground ? &written : earlier.ground;
  link.has_own_layer |= is_own && written.layer;
  link.is_split = written.is_split.value_or(earlier.is_split);
  take_type(written, link);
  if (written.replaces_children || !written.children.empty()) {
    link.with_children = &link;
  }
  if (!written.earlier_names.empty()) {
    link.with_earlier_names = &link;
  }
  link.children.reset();
  return link;
}

bool find_type(const Lineage& lineage, const Type*& type, Diagnostics& diagnostics) {
  if (lineage.has_disagreement) {
    return false;
  }
  const WrittenObject* narrowest = lineage.narrowest;
  if (const WrittenObject* misfit = lineage.misfit) {
    const WrittenObject& own = *lineage.written;
    diagnostics.error(misfit == &own ? own.type_place : own.place,
                      fmt::format("this child is of type {} but inherits the type {}, and "
                                  "neither derives from the other",
                                  misfit->type->name, narrowest->type->name),
                      {{narrowest->type_place, "inherited from here"}});
    return false;
  }
  type = narrowest != nullptr ? narrowest->type : nullptr;
  return true;
}

}  // namespace worldbake::baker
