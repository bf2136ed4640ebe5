#include "textures.hpp"

#include <utility>
#include <vector>

namespace sample {
namespace {

using worldbake::Color;
using worldbake::Resource;

/// Resources with equal bytes share one upload, and so its handle.
std::uint64_t key_of(const Resource& resource) {
  return resource.is_on_gpu ? resource.handle : resource.id.value;
}

}  // namespace

Textures::Texture Textures::create(int width, int height, SDL_TextureAccess access) const {
  return {SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, access, width, height),
          SDL_DestroyTexture};
}

worldbake::Upload Textures::begin_upload(const Resource& resource) {
  const auto facts = worldbake::Texture::view(resource);
  if (!facts || facts->format() != worldbake::TextureFormat::rgba8) {
    return {};
  }
  Texture texture = create(static_cast<int>(facts->width()), static_cast<int>(facts->height()),
                           SDL_TEXTUREACCESS_STATIC);
  if (!texture) {
    SDL_Log("%s", SDL_GetError());
    return {};
  }
  SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
  entries_.insert_or_assign(resource.id.value, Entry{std::move(texture)});
  return {.handle = resource.id.value};
}

void Textures::upload_piece(const Resource& resource, const worldbake::Piece& piece) {
  SDL_Texture* texture = find(resource, {});
  const auto facts = worldbake::Texture::view(resource);
  const worldbake::MipRows rows =
      texture != nullptr && facts ? facts->rows_in(piece, 0) : worldbake::MipRows();
  if (rows.height != 0) {
    const SDL_Rect area{0, static_cast<int>(rows.y), static_cast<int>(facts->width()),
                        static_cast<int>(rows.height)};
    SDL_UpdateTexture(texture, &area, rows.bytes.data(), static_cast<int>(facts->mip(0).row_size));
  }
}

void Textures::release(const Resource& resource) {
  entries_.erase(key_of(resource));
}

void Textures::on_resource(const worldbake::ResourceEvent& event) {
  const Resource& resource = event.resource;
  if (resource.is_on_gpu || resource.kind != worldbake::ResourceKind::texture) {
    return;
  }
  if (event.kind == worldbake::ResourceEvent::Kind::loaded) {
    begin_upload(resource);
    upload_piece(resource, {0, resource.bytes});
  } else {
    release(resource);
  }
}

SDL_Texture* Textures::find(const Resource& resource, std::optional<Color> clear) {
  const auto found = entries_.find(key_of(resource));
  if (found == entries_.end()) {
    return nullptr;
  }
  Entry& entry = found->second;
  if (clear && !std::exchange(entry.has_clear_color, true)) {
    make_clear(entry.texture.get(), *clear);
  }
  return entry.texture.get();
}

// A tileset names its clear colour, and arrives after its image. So the pixels are read back.
void Textures::make_clear(SDL_Texture* texture, Color color) const {
  int width = 0;
  int height = 0;
  SDL_QueryTexture(texture, nullptr, nullptr, &width, &height);
  const int row_size = width * static_cast<int>(sizeof(Color));
  std::vector<Color> pixels(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
  const Texture canvas = create(width, height, SDL_TEXTUREACCESS_TARGET);
  SDL_SetRenderTarget(renderer_, canvas.get());
  SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
  SDL_SetTextureColorMod(texture, 255, 255, 255);
  SDL_SetTextureAlphaMod(texture, 255);
  SDL_RenderCopy(renderer_, texture, nullptr, nullptr);
  SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_RGBA32, pixels.data(), row_size);
  SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
  SDL_SetRenderTarget(renderer_, nullptr);
  for (Color& pixel : pixels) {
    pixel.a = pixel.r == color.r && pixel.g == color.g && pixel.b == color.b ? 0 : pixel.a;
  }
  SDL_UpdateTexture(texture, nullptr, pixels.data(), row_size);
}

}  // namespace sample
