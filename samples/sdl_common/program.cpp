#include "program.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace sample {
namespace {

/// False once the player wants to leave.
bool read_events(Keys& keys) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT) {
      return false;
    }
    if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
      keys.held.insert(event.key.keysym.scancode);
      keys.pressed.insert(event.key.keysym.scancode);
    } else if (event.type == SDL_KEYUP) {
      keys.held.erase(event.key.keysym.scancode);
    }
  }
  return !keys.pressed.contains(SDL_SCANCODE_ESCAPE);
}

void hold_key(Program& program, const std::string& name, const std::string& count) {
  const SDL_Scancode key = SDL_GetScancodeFromName(name.c_str());
  int frames = 1;
  if ((key == SDL_SCANCODE_UNKNOWN && name != "wait") ||
      (!count.empty() && !(std::istringstream(count) >> frames))) {
    throw std::runtime_error("the script's '" + name + " " + count + "' is not KEY [FRAMES]");
  }
  for (Keys keys{{key}, {key}}; frames > 0; --frames) {
    program.step(keys);
    keys.pressed.clear();
  }
}

}  // namespace

Point Keys::direction() const {
  const auto either = [this](SDL_Scancode arrow, SDL_Scancode letter) {
    return held.contains(arrow) || held.contains(letter) ? 1.0 : 0.0;
  };
  return {either(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - either(SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
          either(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - either(SDL_SCANCODE_UP, SDL_SCANCODE_W)};
}

void play(Program& program, Display& display) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::microseconds step_length(16'667);
  Clock::time_point next_step = Clock::now();
  for (Keys keys; read_events(keys);) {
    // Slow drawing gets several steps a frame, but a long pause is not made up for.
    const Clock::time_point now = Clock::now();
    next_step = std::max(next_step, now - 5 * step_length);
    for (; next_step <= now; next_step += step_length) {
      program.step(keys);
      keys.pressed.clear();
    }
    program.draw();
    display.present();
    std::this_thread::sleep_until(next_step);
  }
}

void play_script(Program& program, Display& display) {
  for (std::string line; std::getline(std::cin, line);) {
    std::string command;
    std::string argument;
    std::istringstream(line) >> command >> argument;
    if (command.empty() || command.starts_with('#')) {
      continue;
    }
    if (command == "shot") {
      program.draw();
      display.save_bmp(argument);
    } else {
      hold_key(program, command, argument);
      program.draw();
    }
    display.present();
    std::cout << program.describe() << '\n' << std::flush;
  }
}

std::string explain(const worldbake::Status& status) {
  const std::string subject = status.subject();
  return (subject.empty() ? "" : subject + ": ") + worldbake::describe(status.code());
}

void require(const worldbake::Status& status) {
  if (!status) {
    throw std::runtime_error(explain(status));
  }
}

}  // namespace sample
