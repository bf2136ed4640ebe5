#pragma once

#include <cstddef>

#include "renderer.hpp"

namespace sample {

/// An object's matrix, relative to the eye.
worldbake::Mat4 matrix_of(const worldbake::Object& object, const worldbake::Position& eye);

/// The most that a matrix stretches any of its axes.
float scale_of(const worldbake::Mat4& matrix);

/// The material that each submesh names.
std::vector<std::optional<worldbake::Id>> materials_of(const worldbake::Mesh& mesh);

/// A mesh where an object is, at the simplest level of detail that looks right from the eye.
Drawing drawing_of(const Uploads::GpuMesh& mesh, const worldbake::Object& object, const View& view);

/// What to draw for every loaded object that shows a glTF mesh. Each that has clips plays the one
/// with the number `clip`, which wraps around.
std::vector<Drawing> list_drawings(const worldbake::World& world, const Uploads& uploads,
                                   const View& view, std::size_t clip, float seconds);

}  // namespace sample
