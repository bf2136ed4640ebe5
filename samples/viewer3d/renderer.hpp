#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "uploads.hpp"
#include "view.hpp"

namespace sample {

/// One mesh to draw, once or many times.
struct Drawing {
  const Uploads::GpuMesh* mesh = nullptr;
  worldbake::Mat4 model{};
  /// There is one for each submesh, unless that is not to be drawn.
  std::vector<std::optional<worldbake::Id>> materials{};
  std::size_t lod = 0;
  std::vector<worldbake::Mat4> copies{worldbake::Mat4()};  ///< Each is applied after `model`.
  std::vector<worldbake::Mat4> joints{};
  std::vector<float> weights{};
};

/// Draws meshes with their materials. It needs an OpenGL context, whose end frees what it makes.
class Renderer {
 public:
  Renderer();

  /// Gives the number of triangles.
  std::size_t draw(std::span<const Drawing> drawings, const View& view,
                   const worldbake::World& world, const Uploads& uploads);

 private:
  GLint uniform(const char* name) const { return GL(GetUniformLocation)(program_, name); }
  void use_view(const View& view) const;
  void use_copies(const Drawing& drawing) const;
  void use_mesh(const Drawing& drawing) const;
  void use_factors(const worldbake::MaterialFactors& factors) const;
  void use_textures(const worldbake::Result<worldbake::Material>& material,
                    const Uploads& uploads) const;

  GLuint sky_program_;
  GLuint program_;
  GLuint copy_buffer_ = 0;
  GLuint pose_buffer_ = 0;
  std::array<GLuint, 5> samplers_{};
};

}  // namespace sample
