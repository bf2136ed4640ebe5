// Lists the resources of a level, and decides whose bytes are whose.
//
// Equal bytes are in memory once. If the resident level always has them, a level borrows those.
// Otherwise one of the level's resources owns the bytes, and the others share them.

#include <algorithm>
#include <map>
#include <utility>

#include "baker/directory/level_tables.hpp"

namespace worldbake::baker {
namespace {

using detail::ResourceHome;
using detail::Stay;

using Stays = std::map<const Resource*, Stay, ByIdAndKind>;

Stays find_stays(const Level& level) {
  Stays stays;
  const auto add = [&](const ResourceSet& resources, Stay stay) {
    for (const Resource* resource : with_needs(resources)) {
      Stay& firmest = stays.try_emplace(resource, stay).first->second;
      firmest = std::max(firmest, stay);
    }
  };
  const auto add_unit = [&](const Chunk& unit) {
    add(unit.resources, unit.loads_with_level ? Stay::with_level
                        : unit.is_on_demand   ? Stay::on_demand
                                              : Stay::streamed);
  };
  add(level.resident_resources, Stay::with_level);
  add(level.on_demand_resources, Stay::on_demand);
  std::ranges::for_each(level.chunks, [&](const auto& each) { add_unit(each.second); });
  std::ranges::for_each(level.prefabs, [&](const auto& each) { add_unit(each.second); });
  return stays;
}

BytesKey bytes_key_of(const Resource& resource, const StoredParts& parts) {
  const detail::ResourceRecord& record = parts.resources.at(&resource).record;
  return {record.file, record.blob.offset, record.blob.memory_size, resource.kind,
          delivery_of(resource)};
}

void add_details(LevelTables& tables, detail::ResourceRecord& record, ResourceHome home,
                 const CookedDetails& cooked, Id lender = {}) {
  record.home = home;
  record.link = size_of(tables.details);
  tables.details.push_back({lender.value,
                            {size_of(tables.facts), size_of(cooked.facts)},
                            {size_of(tables.pieces), size_of(cooked.pieces)}});
  tables.facts += cooked.facts;
  tables.facts.resize(detail::align_up(tables.facts.size(), detail::section_alignment));
  tables.pieces.insert(tables.pieces.end(), cooked.pieces.begin(), cooked.pieces.end());
}

}  // namespace

void find_lenders(const Level& resident, StoredParts& parts) {
  for (const auto& [resource, stay] : find_stays(resident)) {
    if (stay == Stay::with_level) {
      parts.lenders.emplace(bytes_key_of(*resource, parts), resource);
    }
  }
}

void add_resource_tables(LevelTables& tables, const StoredParts& parts) {
  std::map<BytesKey, std::pair<Stay, std::uint32_t>> owners;
  for (const auto& [resource, stay] : find_stays(*tables.level)) {
    const std::pair candidate(stay, size_of(tables.resources));
    auto& owner = owners.try_emplace(bytes_key_of(*resource, parts), candidate).first->second;
    owner = stay > owner.first ? candidate : owner;
    detail::ResourceRecord& record =
        tables.resources.emplace_back(parts.resources.at(resource).record);
    record.is_streamed = stay != Stay::with_level ? 1 : 0;
    record.is_on_demand = stay == Stay::on_demand ? 1 : 0;
    tables.resource_sources.push_back(resource);
    for (const Resource* needed : resource->needs) {
      tables.needs.push_back({detail::request_key(resource->id.value, resource->kind),
                              detail::request_key(needed->id.value, needed->kind)});
    }
  }
  std::ranges::sort(tables.needs);
  tables.needs.erase(std::unique(tables.needs.begin(), tables.needs.end()), tables.needs.end());
  for (std::uint32_t index = 0; index < tables.resources.size(); ++index) {
    const Resource& resource = *tables.resource_sources[index];
    detail::ResourceRecord& record = tables.resources[index];
    const BytesKey key = bytes_key_of(resource, parts);
    const auto lender = parts.lenders.find(key);
    if (tables.level->role != LevelRole::resident && lender != parts.lenders.end()) {
      add_details(tables, record, ResourceHome::borrowed, {}, lender->second->id);
    } else if (const std::uint32_t owner = owners.at(key).second; owner != index) {
      record.home = ResourceHome::shared;
      record.link = owner;
    } else if (const Delivery delivery = delivery_of(resource); delivery != Delivery::whole) {
      add_details(tables, record,
                  delivery == Delivery::to_gpu ? ResourceHome::gpu : ResourceHome::disk,
                  parts.resources.at(&resource).details);
    }
  }
}

}  // namespace worldbake::baker
