#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "baker/encoding/pages/catalogue.hpp"
#include "baker/encoding/pages/page_packer.hpp"
#include "baker/encoding/pages/page_plan.hpp"
#include "baker/model/levels/level.hpp"

namespace worldbake::baker {

/// Writes the pages of one chunk, each of which takes what it can from the chunk's roots. The
/// choice goes by the content of a page alone, and not by which object has which prefab.
class PageSharer {
 public:
  PageSharer(const Catalogue& catalogue, const Chunk& chunk);

  WrittenPage write(PagePlan plan);

 private:
  std::vector<const Block*> likely_roots() const;
  std::uint64_t gain_from(const Block& root);
  std::vector<std::uint32_t> choose_roots(std::uint64_t& gain);
  std::string list_gaps();
  void put_indices_for_ids(std::span<std::byte> own_part) const;

  const Catalogue& catalogue_;
  std::vector<const Block*> roots_;
  std::uint64_t id_list_;
  tsl::robin_map<std::uint64_t, std::uint64_t> index_of_id_;

  // These are about the page that is being written. Each key is a rank in the catalogue.
  tsl::robin_map<std::uint32_t, Block*> in_page_;
  tsl::robin_set<std::uint32_t> reached_;
  std::vector<std::uint32_t> newly_reached_;
};

}  // namespace worldbake::baker
