#include "uploads.hpp"

namespace sample {
namespace {

using worldbake::Resource;
using worldbake::ResourceKind;

struct GlFormat {
  GLenum linear;
  GLenum srgb = linear;
  GLenum channels = 0;  ///< This is zero for a format that has blocks.
  GLenum type = GL_UNSIGNED_BYTE;
};

/// The index is a TextureFormat.
constexpr GlFormat gl_formats[] = {
    {GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA},
    {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT},
    {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT},
    {GL_COMPRESSED_RED_RGTC1},
    {GL_COMPRESSED_RG_RGTC2},
    {GL_COMPRESSED_RGBA_BPTC_UNORM, GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM},
    {GL_COMPRESSED_RGBA_ASTC_4x4_KHR, GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR},
    {GL_COMPRESSED_RGBA_ASTC_6x6_KHR, GL_COMPRESSED_SRGB8_ALPHA8_ASTC_6x6_KHR},
    {GL_COMPRESSED_RGBA_ASTC_8x8_KHR, GL_COMPRESSED_SRGB8_ALPHA8_ASTC_8x8_KHR},
    {GL_R8, GL_R8, GL_RED},
    {GL_RG8, GL_RG8, GL_RG},
    {GL_R16, GL_R16, GL_RED, GL_UNSIGNED_SHORT},
    {GL_RGBA16, GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT}};

/// Makes room for every mip of the bound texture, or with a piece fills the rows that it has.
void write_mips(const worldbake::Texture& texture, const worldbake::Piece* piece) {
  const auto& [linear, srgb, channels, type] = gl_formats[static_cast<int>(texture.format())];
  const GLenum format = texture.is_srgb() ? srgb : linear;
  GL(PixelStorei)(GL_UNPACK_ALIGNMENT, 1);
  for (std::size_t index = 0; index < texture.mip_count(); ++index) {
    const worldbake::Mip mip = texture.mip(index);
    const worldbake::MipRows rows =
        piece != nullptr ? texture.rows_in(*piece, index) : worldbake::MipRows{0, mip.height, {}};
    const auto level = static_cast<GLint>(index);
    const auto y = static_cast<GLint>(rows.y);
    const auto width = static_cast<GLsizei>(mip.width);
    const auto height = static_cast<GLsizei>(rows.height);
    const auto size = static_cast<GLsizei>(piece != nullptr ? rows.bytes.size() : mip.range.size);
    const void* bytes = rows.bytes.data();
    if (piece == nullptr && channels == 0) {
      GL(CompressedTexImage2D)(GL_TEXTURE_2D, level, format, width, height, 0, size, nullptr);
    } else if (piece == nullptr) {
      GL(TexImage2D)
      (GL_TEXTURE_2D, level, static_cast<GLint>(format), width, height, 0, channels, type, nullptr);
    } else if (height != 0 && channels == 0) {
      GL(CompressedTexSubImage2D)(GL_TEXTURE_2D, level, 0, y, width, height, format, size, bytes);
    } else if (height != 0) {
      GL(TexSubImage2D)(GL_TEXTURE_2D, level, 0, y, width, height, channels, type, bytes);
    }
  }
}

}  // namespace

worldbake::Upload Uploads::begin_upload(const Resource& resource) {
  GLuint name = 0;
  if (const auto texture = worldbake::Texture::view(resource)) {
    GL(GenTextures)(1, &name);
    GL(BindTexture)(GL_TEXTURE_2D, name);
    GL(TexParameteri)
    (GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, static_cast<GLint>(texture->mip_count()) - 1);
    write_mips(*texture, nullptr);
  } else if (resource.kind == ResourceKind::mesh) {
    GL(GenBuffers)(1, &name);
    GL(BindBuffer)(GL_ARRAY_BUFFER, name);
    GL(BufferData)
    (GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(resource.size), nullptr, GL_STATIC_DRAW);
  }
  return {.handle = name};
}

void Uploads::upload_piece(const Resource& resource, const worldbake::Piece& piece) {
  const auto name = static_cast<GLuint>(resource.handle);
  if (const auto texture = worldbake::Texture::view(resource)) {
    GL(BindTexture)(GL_TEXTURE_2D, name);
    write_mips(*texture, &piece);
  } else if (resource.kind == ResourceKind::mesh) {
    GL(BindBuffer)(GL_ARRAY_BUFFER, name);
    GL(BufferSubData)
    (GL_ARRAY_BUFFER, static_cast<GLintptr>(piece.offset),
     static_cast<GLsizeiptr>(piece.bytes.size()), piece.bytes.data());
  }
}

void Uploads::release(const Resource& resource) {
  const auto name = static_cast<GLuint>(resource.handle);
  (resource.kind == ResourceKind::mesh ? GL(DeleteBuffers) : GL(DeleteTextures))(1, &name);
}

// A resource that stays in the world's buffer is uploaded here, in one piece.
void Uploads::on_resource(const worldbake::ResourceEvent& event) {
  Resource resource = event.resource;
  if (event.kind == worldbake::ResourceEvent::Kind::loaded) {
    if (!resource.is_on_gpu) {
      resource.handle = begin_upload(resource).handle;
      upload_piece(resource, {0, resource.bytes});
    }
    const auto name = static_cast<GLuint>(resource.handle);
    if (const auto mesh = worldbake::Mesh::view(resource)) {
      meshes.insert_or_assign(resource.id, GpuMesh{*mesh, name});
    } else if (resource.kind == ResourceKind::texture) {
      textures[resource.id] = name;
    }
    return;
  }
  resource.handle = 0;
  if (resource.kind == ResourceKind::mesh && meshes.contains(resource.id)) {
    resource.handle = meshes.extract(resource.id).mapped().buffer;
  } else if (resource.kind == ResourceKind::texture && textures.contains(resource.id)) {
    resource.handle = textures.extract(resource.id).mapped();
  }
  if (!resource.is_on_gpu) {
    release(resource);
  }
}

}  // namespace sample
