#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "formats/streaming/zone.hpp"

namespace worldbake::baker {

/// Streamed chunks and streamed resources, by their places in a level's directory.
struct LoadSet {
  std::vector<std::uint32_t> chunks;
  std::vector<std::uint32_t> resources;
};

/// Works out what one source can make a level load into its pools, with every layer on and every
/// margin used. A set that it returns is valid until the next set is asked for, and leaves out what
/// is in `everywhere()`.
class Demand {
 public:
  Demand(const detail::Directory& directory, detail::GroundAxes ground);

  const detail::Directory& directory() const { return directory_; }
  detail::GroundAxes ground() const { return ground_; }

  /// Every cell and region.
  std::span<const detail::Zone> zones() const { return zones_; }

  /// What can be loaded wherever the sources are: the layers that have no cells.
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
