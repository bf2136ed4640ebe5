// Scatters copies over an area.
//
// Each cell has an endless sequence of *candidates*. A candidate's place, turn, size and luck come
// from the entry's seed, the cell and its own number, by integer arithmetic alone. The density says
// how many are tried, and the mask, the slope and the height say which of those are kept. So no
// such edit moves a copy or changes its number, which is what a save knows it by. A profile thins
// the copies out by keeping only the first of the candidates.
//
// The places are a Sobol sequence with Owen scrambling, as in Burley's "Practical Hash-based Owen
// Scrambling". It looks random, but any first part of it covers the cell evenly.

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/input/tree/vectors.hpp"
#include "baker/landscape/instances/copy_packer.hpp"
#include "baker/landscape/instances/copy_set.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::baker {
namespace {

/// Places that are made up need not be fine, and each bit that they lack is one less on disk.
constexpr unsigned place_bits = 12;
constexpr std::size_t turn_count = 512;
constexpr double height_steps_in_cell = 16'384;

struct ScatterRules {
  const HeightField* ground = nullptr;
  Area area;
  double flat_height = 0;  ///< Where there is no ground.
  double density = 0;
  double share = 1;  ///< Of the candidates, which the profile keeps.
  Image mask;
  Interval steepness{};  ///< The squared tangents of the flattest slope and of the steepest.
  Interval height{};
  std::vector<Rotation> turns;  ///< These are spread evenly over the range of `rotation`.
  unsigned rotation_bits = 0;
  Interval scale{};
  double align = 0;
};

std::uint32_t reversed_bits(std::uint32_t bits) {
  const auto swap = [&](unsigned shift, std::uint32_t mask) {
    bits = ((bits >> shift) & mask) | ((bits & mask) << shift);
  };
  swap(1, 0x5555'5555);
  swap(2, 0x3333'3333);
  swap(4, 0x0F0F'0F0F);
  swap(8, 0x00FF'00FF);
  return std::rotl(bits, 16);
}

/// The sequence's second dimension, which is a number's bits times Pascal's triangle.
std::uint32_t second_dimension(std::uint32_t bits) {
  bits ^= (bits >> 1U) & 0x5555'5555U;
  bits ^= (bits >> 2U) & 0x3333'3333U;
  bits ^= (bits >> 4U) & 0x0F0F'0F0FU;
  bits ^= (bits >> 8U) & 0x00FF'00FFU;
  return bits ^ (bits >> 16U);
}

/// Each bit of the result depends only on the bits below it, and on the seed.
std::uint32_t scrambled(std::uint32_t bits, std::uint32_t seed) {
  bits += seed;
  bits ^= bits * 0x6C50'B47CU;
  bits ^= bits * 0xB82F'1E52U;
  bits ^= bits * 0xC7AF'E638U;
  return bits ^ (bits * 0x8D22'F6E6U);
}

/// A candidate's place in its cell, in the steps of packed copies.
std::array<std::uint32_t, 2> place_of_candidate(std::uint32_t number, std::uint64_t seed) {
  const auto steps = [](std::uint32_t bits, std::uint64_t own_seed) {
    const std::uint32_t place =
        reversed_bits(scrambled(bits, static_cast<std::uint32_t>(own_seed))) >> (32 - place_bits);
    return (2 * place + 1) << (15 - place_bits);
  };
  return {steps(number, seed), steps(second_dimension(number), seed >> 32U)};
}

/// One of the four fractions from 0 to 1 that a hash holds.
double fraction_of(std::uint64_t hash, unsigned which) {
  return static_cast<double>((hash >> (16 * which)) & 0xFFFFU) / 65'536;
}

double between(const Interval& interval, double fraction) {
  return interval[0] + (interval[1] - interval[0]) * fraction;
}

bool holds(const Interval& interval, double value) {
  return interval[0] <= value && value <= interval[1];
}

/// The share of candidates that are kept at a place. A mask's pixel is its brightness times its
/// alpha, and is not blended with its neighbours, so an edit reaches no further than its pixels.
double share_at(const ScatterRules& rules, const GroundPoint& place) {
  const auto& [low, high] = rules.area;
  if (place[0] < low[0] || place[0] >= high[0] || place[1] < low[1] || place[1] >= high[1]) {
    return 0;
  }
  const Image& mask = rules.mask;
  if (mask.pixels.empty()) {
    return 1;
  }
  const GroundPoint share{(place[0] - low[0]) / (high[0] - low[0]),
                          (place[1] - low[1]) / (high[1] - low[1])};
  const auto line = [](double part, std::size_t count) {
    return std::min(static_cast<std::size_t>(part * static_cast<double>(count)), count - 1);
  };
  const Color pixel =
      mask.pixels[line(share[1], mask.height) * mask.width + line(share[0], mask.width)];
  return (pixel.r + pixel.g + pixel.b) * pixel.a / (3.0 * 255 * 255);
}

/// The least and the most height of the samples that lie under a cell or around it.
Interval heights_under(const HeightField& ground, const GroundPoint& corner, double size) {
  const auto line = [&](std::size_t axis, double offset) {
    return static_cast<std::size_t>(
        std::clamp((corner[axis] + offset - ground.corner[axis]) / ground.step[axis], 0.0,
                   ground.counts[axis] - 2.0));
  };
  Interval samples{65'535, 0};
  for (std::size_t row = line(1, 0); row <= line(1, size) + 1; ++row) {
    for (std::size_t column = line(0, 0), last = line(0, size) + 1; column <= last; ++column) {
      const double sample = ground.grid().at(column, row);
      samples = {std::min(samples[0], sample), std::max(samples[1], sample)};
    }
  }
  const auto [least, most] =
      std::minmax({ground.height_of(samples[0]), ground.height_of(samples[1])});
  return {least, most};
}

/// The shortest turn that takes the up axis to `share` of the way to a slope's normal.
Rotation leaning(const GroundPoint& slope, double share, Up up) {
  const Vector normal = raised({-slope[0] * share, -slope[1] * share}, 1, up);
  const auto [x, y, z] = cross(raised({}, 1, up), normal);
  return *Rotation::normalised({x, y, z, std::sqrt(dot(normal, normal)) + 1});
}

CopyGroup scatter_in_cell(const CopySet& set, const ScatterRules& rules, const CellIndex& cell) {
  const std::uint64_t seed = detail::hash_numbers(
      {id_of(set.first_name).value, set.seed, std::uint64_t(cell[0]), std::uint64_t(cell[1])});
  const double size = set.grid.size;
  const auto count_for = [&](double density) {
    return static_cast<std::uint32_t>(density * size * size +
                                      fraction_of(detail::hash_numbers({seed}), 0));
  };
  const std::uint32_t candidates = count_for(rules.density);
  const std::uint32_t kept = count_for(rules.density * rules.share);
  bool has_copies = false;  // In the world itself, whatever the profile keeps.
  CopyPacker packer(set.header_for(cell), kept);
  const auto [least, most] = rules.ground != nullptr
                                 ? heights_under(*rules.ground, set.grid.corner_of(cell), size)
                                 : Interval{rules.flat_height, rules.flat_height};
  packer.fit_heights(least, most, size / height_steps_in_cell);
  const Up up = set.level->up;
  for (std::uint32_t number = 0; number < candidates; ++number) {
    const std::array<std::uint32_t, 2> steps = place_of_candidate(number, seed);
    const GroundPoint place = packer.ground_at(steps);
    const std::uint64_t luck = detail::hash_numbers({seed, number});
    if (fraction_of(luck, 0) >= share_at(rules, place)) {
      continue;
    }
    const std::optional<HeightField::Spot> spot = rules.ground != nullptr
                                                      ? rules.ground->spot_at(place)
                                                      : HeightField::Spot{rules.flat_height};
    if (!spot || !holds(rules.height, spot->height) ||
        !holds(rules.steepness,
               spot->slope[0] * spot->slope[0] + spot->slope[1] * spot->slope[1])) {
      continue;
    }
    has_copies = true;
    if (number >= kept) {
      break;
    }
    const Rotation& turn = rules.turns[static_cast<std::size_t>(fraction_of(luck, 1) * turn_count)];
    const double scale = between(rules.scale, fraction_of(luck, 2));
    packer.add(steps, spot->height,
               rules.align > 0 ? leaning(spot->slope, rules.align, up) * turn : turn,
               rules.rotation_bits, {scale, scale, scale}, number);
  }
  return {cell, packer.pack(), has_copies ? (candidates + 7) / 8 : 0};
}

/// A corner is a place on the ground, or a position whose height counts if there is no terrain.
Vector read_corner(Node node, std::string_view key, Up up, EntryReader& reader) {
  return node.is_sequence() && node.size() == 2
             ? raised(reader.require(read_ground_point(node, key, up, reader.nodes())), 0, up)
             : reader.require(read_position(node, key, reader.nodes()));
}

void read_area(const Declaration& declaration, EntryReader& reader, Up up, ScatterRules& rules) {
  const std::optional<Node> area = reader.find("area");
  if (const HeightField* ground = rules.ground; !area && ground != nullptr) {
    rules.area = {ground->corner,
                  {ground->corner[0] + ground->step[0] * (ground->counts[0] - 1),
                   ground->corner[1] + ground->step[1] * (ground->counts[1] - 1)}};
  } else if (!area && !reader.find("on")) {
    reader.complain(declaration.body, "a scatter", "needs an 'area', or a terrain to be 'on'");
  } else if (area && (!area->find("min") || !area->find("max") || area->size() != 2)) {
    reader.refuse("area",
                  up == Up::y ? "{min: [x, z], max: [x, z]}" : "{min: [x, y], max: [x, y]}");
  } else if (area) {
    const Vector min = read_corner(*area->find("min"), "min", up, reader);
    rules.area = {ground_of(min, up),
                  ground_of(read_corner(*area->find("max"), "max", up, reader), up)};
    rules.flat_height = min[static_cast<std::size_t>(up)];
    if (!reader.has_failed() &&
        (rules.area.low[0] >= rules.area.high[0] || rules.area.low[1] >= rules.area.high[1])) {
      reader.complain(*area, "area", "is empty, since max is not above min along the ground");
    }
  }
}

ScatterRules read_scatter_rules(const Declaration& declaration, EntryReader& reader, Up up) {
  ScatterRules rules;
  rules.ground = reader.ground();
  read_area(declaration, reader, up, rules);
  rules.density = reader.number("density", 0);
  rules.height = reader.interval("height", {-4 * limits::coordinate, 4 * limits::coordinate});
  rules.scale = reader.interval("scale", {1, 1});
  rules.align = reader.number("align", 0);
  const Interval rotation = reader.interval("rotation", {0, 0});
  for (std::size_t step = 0; step < turn_count; ++step) {
    const double degrees = between(rotation, static_cast<double>(step) / turn_count);
    rules.turns.push_back(Rotation::about(static_cast<int>(up), degrees));
  }
  rules.rotation_bits = rules.align > 0 || rotation[1] - rotation[0] >= 90 ? 7 : 12;
  const Interval slope = reader.interval("slope", {0, 90});
  std::ranges::transform(slope, rules.steepness.begin(), [](double degrees) {
    const Rotation twice = Rotation::about(0, 2 * degrees);
    return twice.w != 0 ? twice.x * twice.x / (twice.w * twice.w)
                        : std::numeric_limits<double>::max();
  });
  for (const char* key : {"slope", "height"}) {
    if (reader.find(key) && reader.find(key)->is_scalar()) {
      reader.refuse(key, "[least, most]");
    }
  }
  if (rules.density < 0) {
    reader.refuse("density", "0 or more");
  }
  if (slope[0] < 0 || slope[1] > 90) {
    reader.refuse("slope", "within 0 to 90 degrees");
  }
  if (!holds({0, 1}, rules.align)) {
    reader.refuse("align", "from 0 to 1");
  }
  if (const std::optional<Node> mask = reader.find("mask")) {
    rules.mask = reader.read_image(*mask, reader.path_of(*mask, "mask", FileUse::image_or_sound));
  }
  return rules;
}

void check_count(double in_cell, std::size_t cells, EntryReader& reader) {
  if (in_cell > limits::copies_in_cell) {
    reader.complain(
        *reader.find("density"), "density",
        fmt::format("gives a cell {:.0f} copies, past the limit of {}; lower it, or the "
                    "layer's cell_size",
                    in_cell, counted(limits::copies_in_cell, "")));
  } else if (const double all = in_cell * static_cast<double>(cells);
             all > limits::scattered_copies) {
    reader.complain(*reader.find("density"), "density",
                    fmt::format("gives {:.0f} copies, past the limit of {}", all,
                                counted(limits::scattered_copies, "")));
  }
}

}  // namespace

std::optional<CopySet> scatter_copies(std::string_view name, const Declaration& declaration,
                                      const Level& level, const LandscapeContext& context) {
  EntryReader reader(declaration, "a scatter",
                     {"prefab", "layer", "on", "area", "density", "mask", "slope", "height",
                      "rotation", "scale", "align", "seed", "was"},
                     {"prefab", "density"}, level, context);
  if (reader.has_failed()) {
    return std::nullopt;
  }
  CopySet set = start_copy_set({name, declaration.place}, reader, level, context);
  if (const std::optional<Node> seed = reader.find("seed")) {
    set.seed = reader.require(reader.nodes().count(*seed, "seed", 0, 0xFFFF'FFFF));
  }
  ScatterRules rules = read_scatter_rules(declaration, reader, level.up);
  rules.share = context.inherited.profiles.share_of_scatter(level.name.name, name);
  const std::vector<CellIndex> cells = reader.cells_in(rules.area, set.grid);
  check_count(rules.density * set.grid.size * set.grid.size, cells.size(), reader);
  if (reader.has_failed() || context.diagnostics.failed()) {
    return std::nullopt;
  }
  set.usual_scale = std::abs(between(rules.scale, 0.5));
  set.groups.resize(cells.size());
  context.workers.run("scattering", cells.size(), [&](std::size_t index, unsigned /*worker*/) {
    set.groups[index] = scatter_in_cell(set, rules, cells[index]);
  });
  std::erase_if(set.groups, [](const CopyGroup& group) { return group.state_size == 0; });
  return set;
}

}  // namespace worldbake::baker
