#include "window.hpp"

#include <memory>
#include <stdexcept>

namespace sample {

Window::Window(const char* title) {
  if (SDL_Init(SDL_INIT_VIDEO) == 0) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    window_ = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                               SDL_WINDOW_OPENGL);
  }
  if (window_ == nullptr || SDL_GL_CreateContext(window_) == nullptr) {
    throw std::runtime_error(SDL_GetError());
  }
}

void Window::save_bmp(const std::string& path) {
  const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> picture(
      SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24), SDL_FreeSurface);
  for (int row = 0; picture && row < height; ++row) {
    char* pixels = static_cast<char*>(picture->pixels) + row * picture->pitch;
    GL(ReadPixels)(0, height - 1 - row, width, 1, GL_RGB, GL_UNSIGNED_BYTE, pixels);
  }
  if (!picture || SDL_SaveBMP(picture.get(), path.c_str()) != 0) {
    throw std::runtime_error(SDL_GetError());
  }
}

}  // namespace sample
