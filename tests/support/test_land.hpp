#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tests/support/test_world.hpp"

// The files that a landscape is made from, and what a game sees of one.
namespace worldbake::test {

/// A `.r16` file.
std::string raw_heights(unsigned side, const std::function<unsigned(unsigned x, unsigned y)>& at);

/// One of rough hills, which use most of the range.
std::string hills(unsigned side, unsigned seed = 0);

/// A square `.tga` file.
std::string square_image(unsigned side, const std::function<Color(unsigned x, unsigned y)>& at);

/// One that is white where `is_white`, and black elsewhere.
std::string mask_image(unsigned side, const std::function<bool(unsigned x, unsigned y)>& is_white);

/// An `.obj` file of a ball that rests on the origin, with `4 * rings * (rings - 1)` triangles.
std::string ball_obj(double radius, int rings);

/// The copies of every loaded object of that type, in the order of their ids.
std::vector<Copy> copies_in(const World& world, std::string_view type = "wb.Instances");

/// The indices of one submesh at one level of detail.
std::vector<std::uint32_t> indices_of(const Mesh& mesh, std::size_t submesh, std::size_t lod);

}  // namespace worldbake::test
