#pragma once

#include "display.hpp"
#include "gl.hpp"

namespace sample {

/// A window with an OpenGL 3.3 context.
class Window final : public Display {
 public:
  static constexpr int width = 960;
  static constexpr int height = 540;

  /// Throws if SDL cannot open one.
  explicit Window(const char* title);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window() { SDL_Quit(); }

  void present() override { SDL_GL_SwapWindow(window_); }
  void save_bmp(const std::string& path) override;

 private:
  SDL_Window* window_ = nullptr;
};

}  // namespace sample
