#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "baker/budget/weights.hpp"
#include "baker/model/schema/schema.hpp"

namespace worldbake::baker {

struct Chunk;

/// The most objects that can be loaded at once: in all, and of each exact type. The two need not be
/// reached at the same place.
struct ObjectCounts {
  std::uint64_t total = 0;
  std::map<std::size_t, std::uint64_t> by_type;  ///< By `Type::number`.
};

/// Counts a level's objects, with the help of a search for its worst case.
class ObjectCounter {
 public:
  /// `chunks` are in the order of the directory.
  ObjectCounter(const detail::Directory& directory, std::span<const Chunk* const> chunks);

  /// What the streamed chunks add to each count.
  const Weights& weights() const { return weights_; }

  /// Given the bound of each of those measures.
  ObjectCounts finish(const Amounts& bounds) const;

 private:
  Weights weights_;
  ObjectCounts fixed_;
  std::vector<std::size_t> measured_;  ///< The type of each measure after the first.
};

}  // namespace worldbake::baker
