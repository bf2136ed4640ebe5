#include <algorithm>

#include <tsl/robin_map.h>

#include "baker/output/saves/scene_tables.hpp"

namespace worldbake::baker {
namespace {

using detail::hash;
using detail::RenameRecord;

void add_renamed_names(const Model& model, std::vector<RenameRecord>& renames) {
  const auto add = [&](std::uint64_t scope, std::span<const Mention> earlier,
                       std::string_view name) {
    for (const Mention& each : earlier) {
      renames.push_back({detail::rename_key(scope, hash(each.name)), hash(name)});
    }
  };
  add(detail::scope_of::world, model.sections.earlier_world_names, model.sections.world.name);
  for (const Level& level : model.levels) {
    add(detail::scope_of::levels, level.earlier_names, level.name.name);
    for (const auto& [name, layer] : level.layers) {
      add(hash(level.name.name), layer.earlier_names, name);
    }
  }
  for (const Type& type : model.schema.types) {
    // A save does not name an object's type, but it does name a component's struct. So only the
    // renames of structs matter.
    if (type.kind == Kind::structure) {
      add(detail::scope_of::structs, type.earlier_names, type.name);
    }
    for (const Field* field : type.own_fields()) {
      add(type.name_hash, field->earlier_names, field->name);
    }
    for (const Constant& constant : type.constants) {
      add(type.name_hash, constant.earlier_names, constant.name.name);
    }
  }
}

template <class Visit>
void for_each_summary(const Levels& levels, Visit visit) {
  for (const Level& level : levels) {
    for (const auto& [name, chunk] : level.chunks) {
      visit(chunk.summary);
    }
    for (const auto& [name, prefab] : level.prefabs) {
      visit(prefab.summary);
    }
  }
}

/// An id that is in use means its present owner. An id that a `was` spells out means that object,
/// and not a child that would have inherited the same earlier id.
void add_object_renames(const Levels& levels, std::vector<RenameRecord>& renames) {
  tsl::robin_map<std::uint64_t, EarlierId> claims;
  for_each_summary(levels, [&](const ChunkSummary& summary) {
    for (const EarlierId& claim : summary.earlier_ids) {
      EarlierId& best = claims.try_emplace(claim.earlier, claim).first.value();
      best = std::min(best, claim);
    }
  });
  if (claims.empty()) {
    return;
  }
  for_each_summary(levels, [&](const ChunkSummary& summary) {
    for (const TypeGroup& group : summary.groups) {
      for (const std::uint64_t id : group.ids) {
        claims.erase(id);
      }
    }
  });
  for (const auto& [earlier, claim] : claims) {
    renames.push_back({earlier, claim.present});
  }
}

}  // namespace

std::vector<RenameRecord> list_renames(const Model& model) {
  std::vector<RenameRecord> renames;
  add_renamed_names(model, renames);
  add_object_renames(model.levels, renames);
  for (const Level& level : model.levels) {
    renames.insert(renames.end(), level.renamed_groups.begin(), level.renamed_groups.end());
  }
  std::ranges::sort(renames);
  return renames;
}

}  // namespace worldbake::baker
