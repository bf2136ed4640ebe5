#pragma once

#include <array>
#include <span>
#include <vector>

#include "uploads.hpp"

namespace sample {

/// One mesh to draw. Places are relative to the eye, so that they stay exact in a large world.
struct Drawing {
  const Uploads::GpuMesh* mesh = nullptr;
  worldbake::Mat4 model{};
  std::vector<worldbake::Id> materials{};  ///< There is one for each submesh.
  std::vector<worldbake::Mat4> joints{};
  std::vector<float> weights{};
};

/// Draws meshes with their materials. It needs an OpenGL context, whose end frees what it makes.
class Renderer {
 public:
  Renderer();

  void draw(std::span<const Drawing> drawings, const worldbake::Mat4& view_projection,
            worldbake::Vec3 to_sun, const worldbake::World& world, const Uploads& uploads);

 private:
  GLint uniform(const char* name) const { return GL(GetUniformLocation)(program_, name); }
  void use_mesh(const Drawing& drawing) const;
  void use_factors(const worldbake::MaterialFactors& factors) const;
  void use_textures(const worldbake::Result<worldbake::Material>& material,
                    const Uploads& uploads) const;

  GLuint program_;
  GLuint pose_buffer_ = 0;
  std::array<GLuint, 5> samplers_{};
};

}  // namespace sample
