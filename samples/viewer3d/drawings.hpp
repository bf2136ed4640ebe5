#pragma once

#include <cstddef>

#include "renderer.hpp"

namespace sample {

/// An object's matrix, relative to the eye.
worldbake::Mat4 matrix_of(const worldbake::Object& object, const worldbake::Position& eye);

/// What to draw for every loaded object that shows a glTF mesh. Each that has clips plays the one
/// with the number `clip`, which wraps around.
std::vector<Drawing> list_drawings(const worldbake::World& world, const Uploads& uploads,
                                   const worldbake::Position& eye, std::size_t clip, float seconds);

}  // namespace sample
