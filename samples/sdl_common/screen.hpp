#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <SDL.h>
#include <worldbake/worldbake.hpp>

#include "display.hpp"
#include "textures.hpp"

namespace sample {

using worldbake::Color;

struct Point {
  double x = 0;
  double y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
};

struct Rect {
  Point corner;
  Point size;
};

/// How a picture is drawn. It is flipped first, and then turned about its centre.
struct Style {
  bool flips_x = false;
  bool flips_y = false;
  double degrees = 0;
  Color tint{255, 255, 255, 255};
  std::optional<Color> transparent{};
  SDL_BlendMode blend = SDL_BLENDMODE_BLEND;
};

/// A window to draw in, which is scaled up from `size`.
class Screen final : public Display {
 public:
  static constexpr Point size{640, 360};
  static constexpr Rect whole{{0, 0}, size};
  static constexpr double letter_width = 6;

  /// Throws if SDL cannot open one.
  Screen(const char* title, int scale);
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  /// Nothing is drawn outside this area.
  void clip(Rect area);

  void fill(Rect area, Color color);
  void line(Point from, Point to, Color color);
  void text(Point corner, std::string_view words, Color color = {255, 255, 255, 255});

  /// Draws a part of an `rgba8` texture of the world, or nothing if that is not loaded.
  void picture(const worldbake::World& world, worldbake::Id texture, Rect part, Rect area,
               const Style& style = {});

  /// The observer for a world whose textures are to be drawn. The screen must outlive that world.
  Textures& textures() { return *textures_; }

  void present() override { SDL_RenderPresent(renderer_); }
  void save_bmp(const std::string& path) override;

 private:
  SDL_Window* window_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
  std::optional<Textures> textures_;
};

/// The whole of a texture. It is empty if that is not loaded.
Rect all_of(const worldbake::World& world, worldbake::Id texture);

}  // namespace sample
