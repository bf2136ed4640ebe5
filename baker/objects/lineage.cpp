#include "baker/objects/lineage.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "baker/diagnostics/wording.hpp"

namespace worldbake::baker {
namespace {

/// Checks what one spec brings together: its prefabs' types, and its own.
bool has_agreeing_types(const Spec& spec, Diagnostics& diagnostics) {
  const Prefab* narrowest = nullptr;
  for (const auto& [prefab, place] : spec.prefabs) {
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
  if (narrowest != nullptr && spec.type != nullptr && !spec.type->is_a(*narrowest->type)) {
    diagnostics.error(
        spec.type_place,
        fmt::format("{} does not derive from {}, the type of the prefab {}", spec.type->name,
                    narrowest->type->name, quote(narrowest->name.name)),
        {{narrowest->name.place, "declared here"}});
    return false;
  }
  return true;
}

}  // namespace

Lineage LineageFinder::find(std::span<const Spec* const> own) {
  ++search_;
  Lineage lineage;
  for (const Spec* spec : own) {
    for (path_.push_back({spec, 0}); !path_.empty();) {
      Visit& visit = path_.back();
      if (visit.next_prefab == visit.spec->prefabs.size()) {
        lineage.push_back(visit.spec);
        path_.pop_back();
      } else if (const Prefab& base = *visit.spec->prefabs[visit.next_prefab++].prefab;
                 std::exchange(last_seen_[base.number], search_) != search_) {
        path_.push_back({&base.spec, 0});
      }
    }
  }
  return lineage;
}

std::vector<std::vector<const Spec*>> merge_children(const Lineage& lineage) {
  std::vector<std::vector<const Spec*>> children;
  std::map<std::string_view, std::size_t> by_id;
  for (const Spec* spec : lineage) {
    if (spec->replaces_children) {
      children.clear();
      by_id.clear();
    }
    for (const Spec& child : spec->children) {
      const std::size_t index =
          child.id ? by_id.emplace(child.id->name, children.size()).first->second : children.size();
      children.resize(std::max(children.size(), index + 1));
      children[index].push_back(&child);
    }
  }
  return children;
}

bool is_broken(const Lineage& lineage) {
  return std::ranges::any_of(lineage, &Spec::is_broken);
}

bool find_type(const Lineage& lineage, const Type*& type, Diagnostics& diagnostics) {
  if (!std::ranges::all_of(
          lineage, [&](const Spec* spec) { return has_agreeing_types(*spec, diagnostics); })) {
    return false;
  }
  const Spec* narrowest = nullptr;
  for (const Spec* spec : lineage) {
    if (spec->type == nullptr) {
      continue;
    }
    if (narrowest == nullptr || spec->type->is_a(*narrowest->type)) {
      narrowest = spec;
    } else if (!narrowest->type->is_a(*spec->type)) {
      const Spec& own = *lineage.back();
      diagnostics.error(spec == &own ? own.type_place : own.place,
                        fmt::format("this child is of type {} but inherits the type {}, and "
                                    "neither derives from the other",
                                    spec->type->name, narrowest->type->name),
                        {{narrowest->type_place, "inherited from here"}});
      return false;
    }
  }
  type = narrowest != nullptr ? narrowest->type : nullptr;
  return true;
}

}  // namespace worldbake::baker
