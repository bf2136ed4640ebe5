#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "baker/encoding/pages/catalogue.hpp"
#include "baker/model/levels/level.hpp"
#include "baker/model/schema/schema_tables.hpp"

namespace worldbake::baker {

/// Fills in `ChunkKeys::shared_roots`, for a chunk whose objects have been built.
void find_shared_roots(Chunk& chunk, Catalogue& catalogue);

/// Whether the shared values are within their limit and, unless they are `asked_for`, enough recurs
/// from chunk to chunk to be worth the memory that they take.
bool should_share(std::span<Chunk* const> chunks, const Catalogue& catalogue, bool asked_for);

/// Fills in `ChunkKeys::id_list`, unless the world has too many ids to keep them all in memory.
void share_ids(std::span<Chunk* const> chunks);

/// The shared values that some chunks use, in the form that the manifest gives them. The chunks
/// are in the order of the objects file, so that the two have the same `ids`.
struct SharedTables {
  SharedTables() = default;
  SharedTables(std::span<Chunk* const> chunks, const Catalogue& catalogue,
               const SchemaTables& schema);

  detail::SharedValues view() const {
    return {runs, links, starts, keys, detail::bytes_of(data), id_lists, ids};
  }

  std::vector<detail::SharedRun> runs;
  std::vector<detail::SharedLink> links;
  std::vector<std::uint32_t> starts;
  std::vector<std::uint32_t> keys;
  std::string data;
  std::vector<detail::IdList> id_lists;
  std::vector<std::uint64_t> ids;
};

}  // namespace worldbake::baker
