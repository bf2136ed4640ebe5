#pragma once

#include <set>
#include <string>

#include "screen.hpp"

namespace sample {

/// The keyboard in one frame.
struct Keys {
  std::set<SDL_Scancode> held;
  std::set<SDL_Scancode> pressed;  ///< In this frame.

  /// From the arrows or WASD. Each coordinate is -1, 0 or 1.
  Point direction() const;
};

class Program {
 public:
  virtual ~Program() = default;

  /// Plays a sixtieth of a second.
  virtual void step(const Keys& keys) = 0;
  virtual void draw() = 0;

  /// One line on how things stand, for a script's output.
  virtual std::string describe() const = 0;
};

/// Runs until the window is closed or Escape is pressed.
void play(Program& program, Display& display);

/// Runs the lines of the standard input at full speed, and prints `describe()` after each. A line
/// is `KEY [FRAMES]`, `wait [FRAMES]` or `shot FILE.bmp`. Throws for any other.
void play_script(Program& program, Display& display);

/// A failure as a sentence.
std::string explain(const worldbake::Status& status);

/// These throw for a failure that the program cannot go on from.
void require(const worldbake::Status& status);

template <class T>
T require(worldbake::Result<T> result) {
  require(result.status());
  return std::move(*result);
}

}  // namespace sample
