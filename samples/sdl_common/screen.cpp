#include "screen.hpp"

#include <cmath>
#include <memory>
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

/// Both corners are rounded, so that areas that touch leave no gap.
SDL_Rect pixels(Rect area) {
  const int left = pixel(area.corner.x);
  const int top = pixel(area.corner.y);
  const Point end = area.corner + area.size;
  return {left, top, pixel(end.x) - left, pixel(end.y) - top};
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
  textures_.emplace(renderer_);
}

Screen::~Screen() {
  textures_.reset();
  SDL_DestroyRenderer(renderer_);
  SDL_DestroyWindow(window_);
  SDL_Quit();
}

void Screen::clip(Rect area) {
  const SDL_Rect rect = pixels(area);
  SDL_RenderSetClipRect(renderer_, &rect);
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
  const auto resource = world.resource(texture, worldbake::ResourceKind::texture);
  if (SDL_Texture* copy = resource ? textures_->find(*resource, style.transparent) : nullptr) {
    SDL_SetTextureBlendMode(copy, style.blend);
    SDL_SetTextureColorMod(copy, style.tint.r, style.tint.g, style.tint.b);
    SDL_SetTextureAlphaMod(copy, style.tint.a);
    SDL_RenderCopyEx(renderer_, copy, &from, &to, style.degrees, nullptr,
                     static_cast<SDL_RendererFlip>(flip));
  }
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
  const auto found =
      worldbake::Texture::view(world.resource(texture, worldbake::ResourceKind::texture));
  return found ? Rect{{}, {1.0 * found->width(), 1.0 * found->height()}} : Rect();
}

}  // namespace sample
