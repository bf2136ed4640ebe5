#pragma once

#include <array>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "tests/support/scratch_folder.hpp"
#include "worldbake/values/math.hpp"

namespace worldbake::test {

/// A random level, and the rules of streaming worked out for it by brute force. It shares no code
/// with the runtime or the baker.
class RandomWorld {
 public:
  using Chunks = std::set<std::string>;

  struct Layer {
    std::string name;
    double cell_size = 0;
    double load_distance = 0;
    double unload_margin = 0;
    std::optional<bool> is_on;
  };

  struct Thing {
    std::string id;
    std::string chunk;
    std::string text;
    std::vector<std::size_t> needs;
    std::vector<std::size_t> resources;
  };

  struct Art {
    std::string name;
    std::string bytes;
    std::string load;
    bool is_on_gpu = false;
    bool is_resident = false;
  };

  struct Source {
    std::optional<Position> position;
    double reach = 1;
  };

  explicit RandomWorld(unsigned seed);

  void write(const ScratchFolder& folder) const;

  /// Often on the edge of a cell or a region.
  Position random_place();
  int between(int least, int most) {
    return least + static_cast<int>(random_() % static_cast<unsigned>(most - least + 1));
  }

  /// An index into a list that is not empty.
  template <class List>
  std::size_t any_of(const List& list) {
    return random_() % list.size();
  }

  /// Takes one update, and gives the chunks that are then needed.
  const Chunks& step();

  std::vector<Layer> layers;
  std::vector<Thing> things;
  std::vector<Art> resources;
  std::vector<Source> sources;
  std::vector<std::string> on_demand_chunks;
  Chunks asked;  ///< The chunks that tickets are held for.

  /// The room cannot hold all that loads on demand. No chunk that does has hard refs then.
  bool has_small_room = false;

 private:
  using Ground = std::array<double, 2>;

  /// A cell or a region: all within `reach` of a box, or of a polygon if it has corners.
  struct Trigger {
    std::array<double, 3> min{};
    std::array<double, 3> max{};
    std::vector<Ground> corners;
    double reach = 0;
    double margin = 0;
    std::optional<std::size_t> layer;
    Chunks chunks;
  };

  void add_settings();
  void add_resources();
  void add_layers();
  void add_things();
  void add_on_demand_things();
  void fill(Thing& thing, std::size_t index, int link_odds);
  void add_overhang(const Trigger& cell, const Ground& centre, double radius);
  void add_regions();
  void add_dependencies(Chunks& chunks) const;
  Trigger random_shape(std::string& yaml);
  std::string describe(const Thing& thing) const;
  double distance(const Trigger& trigger, const Position& place) const;
  double felt_distance(const Trigger& trigger, const Source& source) const;
  std::size_t second_axis() const { return is_z_up_ ? 1 : 2; }

  std::mt19937 random_;
  bool is_z_up_;
  std::string settings_;
  std::map<std::string, std::vector<std::string>> declared_;  ///< Each chunk's objects as YAML.
  std::vector<std::pair<std::size_t, std::string>> placed_;   ///< Things in layers, and their keys.
  std::vector<Trigger> triggers_;
  Chunks needed_;
};

}  // namespace worldbake::test
