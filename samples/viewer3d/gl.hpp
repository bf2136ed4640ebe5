#pragma once

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>

/// `GL(Clear)(...)` calls `glClear`, which SDL looks up the first time. A game has a loader for
/// this.
#define GL(name)                                                                  \
  [] {                                                                            \
    static const auto function =                                                  \
        reinterpret_cast<decltype(&gl##name)>(SDL_GL_GetProcAddress("gl" #name)); \
    return function;                                                              \
  }()
