#pragma once

#include <map>
#include <span>
#include <utility>
#include <vector>

#include "baker/model/levels/level.hpp"

namespace worldbake::baker {

/// Makes a chunk's summary, a few families at a time.
class ChunkSummariser {
 public:
  ChunkSummariser(const Chunk& chunk, Up up) : chunk_(chunk), up_(up) {}

  /// The objects must have no mistakes, and must have been placed. What is in `passing` need not
  /// outlast the call.
  void add(std::span<Object* const> objects, const Arena& passing);

  ChunkSummary finish(Diagnostics& diagnostics);

 private:
  /// A type's name, and its objects' components that have saved fields.
  using GroupKey = std::pair<std::string_view, std::vector<std::uint32_t>>;

  void add_to_group(const Object& object);
  void add_to_bounds(const Object& object);
  void add_to_sample(const Vector& position);

  const Chunk& chunk_;
  Up up_;
  ChunkSummary summary_;
  std::map<GroupKey, TypeGroup> groups_;
  tsl::robin_pg_map<const Type*, TypeGroup*> plain_groups_;
  tsl::robin_pg_map<const Type*, bool> is_saved_;
  GroupKey key_;
  bool has_bounds_ = false;
  /// The coordinates of some of the objects. Which ones does not depend on their order.
  std::array<std::vector<double>, 3> sample_;
  TravelMeasurer travel_;
};

}  // namespace worldbake::baker
