#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "formats/streaming/zone.hpp"

namespace worldbake::baker {

/// Whether a chunk comes and goes with the sources.
inline bool streams(const detail::ChunkRecord& chunk) {
  return chunk.loads_with_level == 0 && chunk.is_on_demand == 0;
}

/// Whether a resource has bytes of its own, which take room in the buffer or on the GPU.
inline bool takes_room(const detail::ResourceRecord& resource) {
  return resource.home == detail::ResourceHome::buffer ||
         resource.home == detail::ResourceHome::gpu;
}

/// Whether a resource has bytes of its own that come and go with the sources.
inline bool streams(const detail::ResourceRecord& resource) {
  return takes_room(resource) && resource.is_streamed != 0 && resource.is_on_demand == 0;
}

/// Streamed chunks and streamed resources, by their places in a level's directory. Of resources
/// with equal bytes, only the owner is listed.
struct LoadSet {
  std::vector<std::uint32_t> chunks;
  std::vector<std::uint32_t> resources;
};

/// Works out what one source can make a level stream in, with every layer on and every
/// margin used. A set that it returns is valid until the next set is asked for, and leaves out what
/// is in `everywhere()`.
class Demand {
 public:
  Demand(const detail::Directory& directory, detail::GroundAxes ground);

  const detail::Directory& directory() const { return directory_; }
  detail::GroundAxes ground() const { return ground_; }

  /// Every cell and region.
  std::span<const detail::Zone> zones() const { return zones_; }

  /// What can be loaded wherever the sources are. That is the layers that have no cells, and
  /// whatever streams and is also needed by something that loads on demand.
  const LoadSet& everywhere() const { return everywhere_; }

  const LoadSet& of_zones(std::span<const std::uint32_t> zones);
  const LoadSet& of_chunk(std::uint32_t chunk);
  const LoadSet& of_all_zones();
  const LoadSet& at(const detail::Point& point);

  /// How many chunks and links have been looked at so far. The search limits its work by this
  /// count.
  std::uint64_t steps() const { return steps_; }

 private:
  void start();
  void add(std::span<const std::uint32_t> chunks);
  void add_needs_of(std::uint32_t unit);
  const LoadSet& finish();

  const detail::Directory& directory_;
  detail::GroundAxes ground_;
  std::vector<detail::Zone> zones_;
  LoadSet everywhere_;
  LoadSet found_;
  std::vector<std::uint8_t> has_chunk_;
  std::vector<std::uint8_t> has_resource_;
  std::uint64_t steps_ = 0;
};

}  // namespace worldbake::baker
