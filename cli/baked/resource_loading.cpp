#include "cli/baked/resource_loading.hpp"

#include "baker/model/resources/resource_options.hpp"

namespace worldbake::cli {

using detail::ResourceHome;

LevelResource LevelResource::owner() const {
  const detail::Directory& directory = level->directory;
  if (record->home == ResourceHome::shared) {
    return {level, &directory.resources[record->link]};
  }
  if (record->home == ResourceHome::borrowed && level->resident != nullptr) {
    const detail::Directory& lenders = level->resident->directory;
    const std::uint32_t lender =
        lenders.find_resource({directory.details[record->link].lender}, record->kind);
    if (lender != detail::no_index) {
      return LevelResource{level->resident, &lenders.resources[lender]}.owner();
    }
  }
  return *this;
}

ResourceLoading loading_of(const LevelResource& resource) {
  const auto& [level, record] = resource;
  const detail::Directory& resident =
      (level->resident != nullptr ? level->resident : level)->directory;
  const ResourceHome home = resource.owner().record->home;
  baker::Load load = baker::Load::automatic;
  if (home == ResourceHome::disk) {
    load = baker::Load::in_pieces;
  } else if (resident.find_request({record->id}, record->kind) != detail::no_index) {
    load = baker::Load::on_demand;
  }
  const std::uint32_t listed = resident.find_resource({record->id}, record->kind);
  return {baker::load_names[static_cast<std::size_t>(load)],
          baker::memory_names[home == ResourceHome::gpu ? 1 : 0],
          home != ResourceHome::disk && listed != detail::no_index &&
              resident.resources[listed].is_streamed == 0};
}

}  // namespace worldbake::cli
