#include "screen.hpp"

#include <cmath>
#include <stdexcept>

#include "font.hpp"

namespace sample {
namespace {

using Surface = std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)>;

void require(bool has_worked) {
  if (!has_worked) {
    throw std::runtime_error(std::string("SDL: ") + SDL_GetError());
  }
}

int pixel(double coordinate) {
  return static_cast<int>(std::floor(coordinate + 0.5));
}

SDL_Rect pixels(Rect area) {
  return {pixel(area.corner.x), pixel(area.corner.y), pixel(area.size.x), pixel(area.size.y)};
}

auto find_texture(const worldbake::World& world, worldbake::Id id) {
  return worldbake::Texture::view(world.resource(id, worldbake::ResourceKind::texture));
}

}  // namespace

Screen::Screen(const char* title, int scale) {
  require(SDL_Init(SDL_INIT_VIDEO) == 0);
  require(SDL_CreateWindowAndRenderer(pixel(size.x) * scale, pixel(size.y) * scale,
                                      SDL_WINDOW_RESIZABLE, &window_, &renderer_) == 0);
  SDL_SetWindowTitle(window_, title);
  SDL_RenderSetLogicalSize(renderer_, pixel(size.x), pixel(size.y));
  SDL_RenderSetIntegerScale(renderer_, SDL_TRUE);
  SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
}

Screen::~Screen() {
  drop_all_textures();
  SDL_DestroyRenderer(renderer_);
  SDL_DestroyWindow(window_);
  SDL_Quit();
}

void Screen::fill(Rect area, Color color) {
  const SDL_Rect rect = pixels(area);
  SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
  SDL_RenderFillRect(renderer_, &rect);
}

void Screen::line(Point from, Point to, Color color) {
  SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
  SDL_RenderDrawLine(renderer_, pixel(from.x), pixel(from.y), pixel(to.x), pixel(to.y));
}

void Screen::text(Point corner, std::string_view words, Color color) {
  for (const char letter : words) {
    for (int y = 0; y < glyph_side; ++y) {
      for (int x = 0; x < glyph_side; ++x) {
        if (has_ink(letter, x, y)) {
          fill({{corner.x + x, corner.y + y}, {1, 1}}, color);
        }
      }
    }
    corner.x += letter_width;
  }
}

void Screen::picture(const worldbake::World& world, worldbake::Id texture, Rect part, Rect area,
                     const Style& style) {
  const SDL_Rect from = pixels(part);
  const SDL_Rect to = pixels(area);
  const int flip =
      (style.flips_x ? SDL_FLIP_HORIZONTAL : 0) | (style.flips_y ? SDL_FLIP_VERTICAL : 0);
  if (SDL_Texture* copy = upload(world, texture, style.transparent)) {
    SDL_SetTextureColorMod(copy, style.tint.r, style.tint.g, style.tint.b);
    SDL_SetTextureAlphaMod(copy, style.tint.a);
    SDL_RenderCopyEx(renderer_, copy, &from, &to, style.degrees, nullptr,
                     static_cast<SDL_RendererFlip>(flip));
  }
}

SDL_Texture* Screen::upload(const worldbake::World& world, worldbake::Id id,
                            std::optional<Color> key) {
  if (const auto known = textures_.find(id); known != textures_.end()) {
    return known->second.get();
  }
  const auto texture = find_texture(world, id);
  if (!texture || texture->format() != worldbake::TextureFormat::rgba8) {
    return nullptr;
  }
  // The baker has decoded the image, so SDL reads the pixels where they were loaded.
  const worldbake::Mip mip = texture->mip(0);
  const Surface surface(SDL_CreateRGBSurfaceWithFormatFrom(
                            const_cast<std::byte*>(mip.bytes.data()), pixel(mip.width),
                            pixel(mip.height), 32, pixel(mip.row_size), SDL_PIXELFORMAT_RGBA32),
                        SDL_FreeSurface);
  require(surface != nullptr);
  if (key) {
    SDL_SetColorKey(surface.get(), SDL_TRUE, SDL_MapRGB(surface->format, key->r, key->g, key->b));
  }
  Texture copy(SDL_CreateTextureFromSurface(renderer_, surface.get()), SDL_DestroyTexture);
  return textures_.emplace(id, std::move(copy)).first->second.get();
}

void Screen::drop_unloaded_textures(const worldbake::World& world) {
  std::erase_if(textures_, [&](const auto& entry) { return !find_texture(world, entry.first); });
}

void Screen::save_bmp(const std::string& path) {
  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(renderer_, &width, &height);
  const Surface shot(SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_BGR24),
                     SDL_FreeSurface);
  require(shot != nullptr);
  require(SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_BGR24, shot->pixels,
                               shot->pitch) == 0);
  require(SDL_SaveBMP(shot.get(), path.c_str()) == 0);
}

Rect all_of(const worldbake::World& world, worldbake::Id texture) {
  const auto found = find_texture(world, texture);
  return found ? Rect{{}, {1.0 * found->width(), 1.0 * found->height()}} : Rect();
}

}  // namespace sample
