#include "tests/support/test_land.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include <fmt/format.h>

namespace worldbake::test {

std::string raw_heights(unsigned side, const std::function<unsigned(unsigned x, unsigned y)>& at) {
  std::string bytes;
  for (unsigned index = 0; index < side * side; ++index) {
    const unsigned sample = at(index % side, index / side);
    bytes += {static_cast<char>(sample), static_cast<char>(sample >> 8U)};
  }
  return bytes;
}

std::string hills(unsigned side, unsigned seed) {
  std::minstd_rand random(seed + 1);
  return raw_heights(side, [&](unsigned x, unsigned y) {
    const double smooth = 32'000 + 25'000 * std::sin(x / 9.0 + seed) * std::cos(y / 13.0);
    return static_cast<unsigned>(smooth) + static_cast<unsigned>(random() % 300);
  });
}

std::string square_image(unsigned side, const std::function<Color(unsigned x, unsigned y)>& at) {
  std::string bytes(18, '\0');
  bytes[2] = 2;
  bytes[12] = bytes[14] = static_cast<char>(side);
  bytes[13] = bytes[15] = static_cast<char>(side >> 8U);
  bytes[16] = 24;
  bytes[17] = 0x20;
  for (unsigned index = 0; index < side * side; ++index) {
    const Color pixel = at(index % side, index / side);
    bytes += {static_cast<char>(pixel.b), static_cast<char>(pixel.g), static_cast<char>(pixel.r)};
  }
  return bytes;
}

std::string mask_image(unsigned side, const std::function<bool(unsigned x, unsigned y)>& is_white) {
  return square_image(side, [&](unsigned x, unsigned y) {
    return is_white(x, y) ? Color{255, 255, 255, 255} : Color{0, 0, 0, 255};
  });
}

std::string ball_obj(double radius, int rings) {
  const int sides = 2 * rings;
  const double step = std::numbers::pi / rings;
  std::string text;
  for (int ring = 0; ring <= rings; ++ring) {
    const double out = ring % rings == 0 ? 0 : radius * std::sin(ring * step);
    for (int side = 0; side < sides; ++side) {
      text += fmt::format("v {:.5f} {:.5f} {:.5f}\n", out * std::sin(side * step) + 0.0,
                          radius * (1 - std::cos(ring * step)), out * std::cos(side * step) + 0.0);
    }
  }
  for (int index = 0; index < rings * sides; ++index) {
    const int next = index - index % sides + (index + 1) % sides;
    if (index >= sides) {
      text += fmt::format("f {} {} {}\n", index + 1, next + 1, next + sides + 1);
    }
    if (index < (rings - 1) * sides) {
      text += fmt::format("f {} {} {}\n", index + 1, next + sides + 1, index + sides + 1);
    }
  }
  return text;
}

std::vector<Copy> copies_in(const World& world, std::string_view type) {
  std::vector<Copy> copies;
  for (const Object object : world.objects(type)) {
    const Result<Instances> instances = Instances::view(object);
    require(instances.status());
    for (std::size_t index = 0; index < instances->count(); ++index) {
      copies.push_back(instances->at(index));
    }
  }
  std::ranges::sort(
      copies, {}, [](const Copy& copy) { return std::pair(copy.id.group.value, copy.id.number); });
  return copies;
}

std::vector<std::uint32_t> indices_of(const Mesh& mesh, std::size_t submesh, std::size_t lod) {
  const Submesh part = mesh.submesh(submesh, lod);
  const std::byte* bytes = mesh.lod(lod).index_bytes.data();
  std::vector<std::uint32_t> indices;
  for (std::size_t index = part.first_index; indices.size() < part.index_count; ++index) {
    indices.push_back(mesh.index_format() == IndexFormat::u16
                          ? detail::load<std::uint16_t>(bytes + 2 * index)
                          : detail::load<std::uint32_t>(bytes + 4 * index));
  }
  return indices;
}

}  // namespace worldbake::test
