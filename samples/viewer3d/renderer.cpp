#include "renderer.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "shaders.hpp"

namespace sample {
namespace {

using worldbake::AlphaMode;
using worldbake::Mat4;
using worldbake::Material;

constexpr std::array slot_names{Material::base_color, Material::metallic_roughness,
                                Material::normal, Material::occlusion, Material::emissive};
constexpr GLint pose_unit = 5;
constexpr GLint mesh_unit = 6;
constexpr GLuint copy_location = 9;

GLuint link_program(const char* for_vertices, const char* for_pixels) {
  const GLuint program = GL(CreateProgram)();
  for (const auto& [kind, text] : {std::pair<GLenum, const char*>{GL_VERTEX_SHADER, for_vertices},
                                   {GL_FRAGMENT_SHADER, for_pixels}}) {
    const GLuint shader = GL(CreateShader)(kind);
    GL(ShaderSource)(shader, 2, std::array{shader_preamble, text}.data(), nullptr);
    GL(CompileShader)(shader);
    GL(AttachShader)(program, shader);
  }
  GL(LinkProgram)(program);
  GLint is_linked = 0;
  GL(GetProgramiv)(program, GL_LINK_STATUS, &is_linked);
  if (is_linked == 0) {
    throw std::runtime_error("this driver cannot compile the shaders");
  }
  return program;
}

const void* at_offset(std::size_t offset) {
  return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

/// An attribute that the mesh lacks has the value `fallback` in all its parts.
void use_attribute(GLuint location, worldbake::ByteRange range, GLint width, GLenum type,
                   float fallback = 0) {
  (range.size != 0 ? GL(EnableVertexAttribArray) : GL(DisableVertexAttribArray))(location);
  GL(VertexAttribPointer)
  (location, width, type, type == GL_UNSIGNED_BYTE || type == GL_BYTE ? GL_TRUE : GL_FALSE, 0,
   at_offset(range.offset));
  GL(VertexAttrib4f)(location, fallback, fallback, fallback, fallback);
}

void set_sampler(GLuint name, const worldbake::Sampler& sampler) {
  constexpr GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
  constexpr GLint filters[3][2] = {{GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
                                   {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
                                   {GL_LINEAR, GL_NEAREST}};
  const auto index = [](auto choice) { return static_cast<int>(choice); };
  GL(SamplerParameteri)(name, GL_TEXTURE_WRAP_S, wraps[index(sampler.wrap_u)]);
  GL(SamplerParameteri)(name, GL_TEXTURE_WRAP_T, wraps[index(sampler.wrap_v)]);
  GL(SamplerParameteri)(name, GL_TEXTURE_MAG_FILTER, filters[2][index(sampler.magnify)]);
  GL(SamplerParameteri)
  (name, GL_TEXTURE_MIN_FILTER, filters[index(sampler.between_mips)][index(sampler.minify)]);
}

bool mirrors(const Mat4& matrix) {
  const auto& [x, y, z, origin] = matrix;
  return x.x * (y.y * z.z - y.z * z.y) + x.y * (y.z * z.x - y.x * z.z) +
             x.z * (y.x * z.y - y.y * z.x) <
         0;
}

struct Part {
  float order;  ///< What blends comes last, from the back to the front.
  const Drawing* drawing;
  worldbake::Submesh submesh;
  worldbake::Result<Material> material;
};

std::vector<Part> parts_in_order(std::span<const Drawing> drawings, const worldbake::World& world) {
  std::vector<Part> parts;
  for (const Drawing& drawing : drawings) {
    for (std::size_t place = 0; place < drawing.materials.size(); ++place) {
      if (!drawing.materials[place]) {
        continue;
      }
      const auto material = Material::view(
          world.resource(*drawing.materials[place], worldbake::ResourceKind::material));
      const auto [x, y, z, w] = drawing.model.origin;
      const bool blends = material && material->factors().alpha_mode == AlphaMode::blend;
      parts.push_back({blends ? 1 / (x * x + y * y + z * z + 1) : 0, &drawing,
                       drawing.mesh->facts.submesh(place, drawing.lod), material});
    }
  }
  std::ranges::stable_sort(parts, {}, &Part::order);
  return parts;
}

}  // namespace

Renderer::Renderer()
    : sky_program_(link_program(sky_vertex_shader, sky_fragment_shader)),
      program_(link_program(vertex_shader, fragment_shader)) {
  GLuint name = 0;
  GL(GenVertexArrays)(1, &name);
  GL(BindVertexArray)(name);
  GL(GenBuffers)(1, &copy_buffer_);
  GL(BindBuffer)(GL_ARRAY_BUFFER, copy_buffer_);
  for (GLuint column = 0; column < 4; ++column) {
    GL(EnableVertexAttribArray)(copy_location + column);
    GL(VertexAttribDivisor)(copy_location + column, 1);
    GL(VertexAttribPointer)
    (copy_location + column, 4, GL_FLOAT, GL_FALSE, sizeof(Mat4),
     at_offset(column * sizeof(worldbake::Vec4)));
  }
  GL(GenBuffers)(1, &pose_buffer_);
  GL(GenSamplers)(static_cast<GLsizei>(samplers_.size()), samplers_.data());
  for (const GLint unit : {pose_unit, mesh_unit}) {
    GL(GenTextures)(1, &name);
    GL(ActiveTexture)(static_cast<GLenum>(GL_TEXTURE0 + unit));
    GL(BindTexture)(GL_TEXTURE_BUFFER, name);
  }
  GL(UseProgram)(program_);
  GL(Uniform1iv)(uniform("maps"), 5, std::array{0, 1, 2, 3, 4}.data());
  GL(Uniform1i)(uniform("pose"), pose_unit);
  GL(Uniform1i)(uniform("mesh"), mesh_unit);
  GL(Enable)(GL_DEPTH_TEST);
  GL(BlendFunc)(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

std::size_t Renderer::draw(std::span<const Drawing> drawings, const View& view,
                           const worldbake::World& world, const Uploads& uploads) {
  use_view(view);
  std::size_t triangles = 0;
  const Drawing* in_use = nullptr;
  for (const auto& [order, drawing, submesh, material] : parts_in_order(drawings, world)) {
    if (std::exchange(in_use, drawing) != drawing) {
      use_copies(*drawing);
      use_mesh(*drawing);
    }
    use_factors(material ? material->factors() : worldbake::MaterialFactors());
    use_textures(material, uploads);
    const worldbake::Mesh& mesh = drawing->mesh->facts;
    const bool is_wide = mesh.index_format() == worldbake::IndexFormat::u32;
    GL(DrawElementsInstanced)
    (GL_TRIANGLES, static_cast<GLsizei>(submesh.index_count),
     is_wide ? GL_UNSIGNED_INT : GL_UNSIGNED_SHORT,
     at_offset(mesh.lod(drawing->lod).indices.offset + submesh.first_index * (is_wide ? 4UL : 2UL)),
     static_cast<GLsizei>(drawing->copies.size()));
    triangles += submesh.index_count / 3 * drawing->copies.size();
  }
  return triangles;
}

/// Draws the sky too.
void Renderer::use_view(const View& view) const {
  const auto use_program = [&](GLuint program) {
    const auto named = [&](const char* name) { return GL(GetUniformLocation)(program, name); };
    GL(UseProgram)(program);
    GL(UniformMatrix4fv)(named("view_projection"), 1, GL_FALSE, &view.projection.x.x);
    GL(Uniform3fv)(named("to_sun"), 1, &view.to_sun.x);
    GL(Uniform3fv)(named("up"), 1, &view.up.x);
    GL(Uniform1f)(named("haze"), view.haze);
  };
  GL(DepthMask)(GL_TRUE);
  GL(Clear)(GL_DEPTH_BUFFER_BIT);
  GL(DepthMask)(GL_FALSE);
  GL(Disable)(GL_CULL_FACE);
  use_program(sky_program_);
  GL(DrawArrays)(GL_TRIANGLES, 0, 3);
  use_program(program_);
}

void Renderer::use_copies(const Drawing& drawing) const {
  GL(BindBuffer)(GL_ARRAY_BUFFER, copy_buffer_);
  GL(BufferData)
  (GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(drawing.copies.size() * sizeof(Mat4)),
   drawing.copies.data(), GL_STREAM_DRAW);
}

void Renderer::use_mesh(const Drawing& drawing) const {
  const auto& [mesh, buffer] = *drawing.mesh;
  const worldbake::MeshLayout layout = mesh.layout();
  GL(BindBuffer)(GL_ARRAY_BUFFER, buffer);
  GL(BindBuffer)(GL_ELEMENT_ARRAY_BUFFER, buffer);
  const bool is_quantized = mesh.is_quantized();
  const auto float_or = [&](GLenum small) { return is_quantized ? small : GLenum{GL_FLOAT}; };
  const worldbake::MeshGrids grids = mesh.grids();
  GL(Uniform4fv)(uniform("grids"), 3, reinterpret_cast<const float*>(&grids));
  use_attribute(0, layout.positions, is_quantized ? 4 : 3, float_or(GL_UNSIGNED_SHORT));
  use_attribute(1, layout.normals, is_quantized ? 4 : 3, float_or(GL_BYTE));
  use_attribute(2, layout.uvs, 2, float_or(GL_UNSIGNED_SHORT));
  use_attribute(3, layout.second_uvs, 2, float_or(GL_UNSIGNED_SHORT));
  use_attribute(4, layout.colors, 4, GL_UNSIGNED_BYTE, 1);
  for (GLuint set = 0; set < 2; ++set) {
    const std::size_t count = set < mesh.joint_set_count() ? mesh.vertex_count() : 0;
    use_attribute(5 + set, {layout.joints.offset + set * count * 8, count}, 4, GL_UNSIGNED_SHORT);
    use_attribute(7 + set, {layout.weights.offset + set * count * (is_quantized ? 4 : 16), count},
                  4, float_or(GL_UNSIGNED_BYTE));
  }

  const auto* joints = reinterpret_cast<const float*>(drawing.joints.data());
  std::vector<float> pose(joints, joints + 16 * drawing.joints.size());
  pose.insert(pose.end(), drawing.weights.begin(), drawing.weights.end());
  pose.resize(pose.size() + 4);
  GL(BindBuffer)(GL_TEXTURE_BUFFER, pose_buffer_);
  GL(BufferData)
  (GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(pose.size() * sizeof(float)), pose.data(),
   GL_STREAM_DRAW);
  GL(ActiveTexture)(GL_TEXTURE0 + pose_unit);
  GL(TexBuffer)(GL_TEXTURE_BUFFER, GL_RGBA32F, pose_buffer_);
  GL(ActiveTexture)(GL_TEXTURE0 + mesh_unit);
  GL(TexBuffer)(GL_TEXTURE_BUFFER, GL_R32F, buffer);

  const auto set_count = [&](const char* name, std::size_t count) {
    GL(Uniform1i)(uniform(name), static_cast<GLint>(count));
  };
  const auto first_float = [](worldbake::ByteRange range) {
    return range.size != 0 ? range.offset / sizeof(float) : 0;
  };
  set_count("joint_count", drawing.joints.size());
  set_count("target_count", drawing.weights.size());
  set_count("vertex_count", mesh.vertex_count());
  set_count("morph_positions", first_float(layout.morph_positions));
  set_count("morph_normals", first_float(layout.morph_normals));
  GL(UniformMatrix4fv)(uniform("model"), 1, GL_FALSE, &drawing.model.x.x);
  GL(FrontFace)
  (mirrors(drawing.joints.empty() ? drawing.model : drawing.model * drawing.joints[0]) ? GL_CW
                                                                                       : GL_CCW);
}

void Renderer::use_factors(const worldbake::MaterialFactors& factors) const {
  const auto [red, green, blue] = factors.emissive;
  const float strength = factors.emissive_strength;
  const bool blends = factors.alpha_mode == AlphaMode::blend;
  GL(Uniform4fv)(uniform("base_color"), 1, &factors.base_color.x);
  GL(Uniform3f)(uniform("emissive"), red * strength, green * strength, blue * strength);
  GL(Uniform1f)(uniform("metallic"), factors.metallic);
  GL(Uniform1f)(uniform("roughness"), factors.roughness);
  GL(Uniform1f)
  (uniform("alpha_cutoff"), factors.alpha_mode == AlphaMode::mask ? factors.alpha_cutoff : 0);
  GL(Uniform1i)(uniform("is_unlit"), factors.is_unlit ? 1 : 0);
  (factors.is_double_sided ? GL(Disable) : GL(Enable))(GL_CULL_FACE);
  (blends ? GL(Enable) : GL(Disable))(GL_BLEND);
  GL(DepthMask)(blends ? GL_FALSE : GL_TRUE);
}

void Renderer::use_textures(const worldbake::Result<Material>& material,
                            const Uploads& uploads) const {
  std::array<worldbake::UvTransform, slot_names.size()> transforms;
  std::array<GLint, slot_names.size()> uv_sets{-1, -1, -1, -1, -1};
  std::array<float, slot_names.size()> scales{};
  for (GLuint unit = 0; material && unit < slot_names.size(); ++unit) {
    const std::optional<worldbake::TextureSlot> slot = material->find_slot(slot_names[unit]);
    if (slot && uploads.textures.contains(slot->texture.id)) {
      GL(ActiveTexture)(GL_TEXTURE0 + unit);
      GL(BindTexture)(GL_TEXTURE_2D, uploads.textures.at(slot->texture.id));
      GL(BindSampler)(unit, samplers_[unit]);
      set_sampler(samplers_[unit], slot->sampler);
      transforms[unit] = slot->transform;
      uv_sets[unit] = static_cast<GLint>(slot->uv_set);
      scales[unit] = slot->scale;
    }
  }
  GL(UniformMatrix3x2fv)(uniform("uv_transforms"), 5, GL_FALSE, &transforms[0].u.x);
  GL(Uniform1iv)(uniform("uv_sets"), 5, uv_sets.data());
  GL(Uniform1fv)(uniform("scales"), 5, scales.data());
}

}  // namespace sample
