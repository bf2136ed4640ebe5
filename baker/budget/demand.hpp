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

/// What a level can have in its pools for one source, with every layer on and every margin used.
/// The sets that it gives last until the next is asked for, and leave out `everywhere()`.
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

  /// How many chunks and links it has looked at, in all.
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
