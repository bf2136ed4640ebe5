#include "overlay.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <vector>

#include "program.hpp"

namespace sample {
namespace {

using Kind = worldbake::ChunkEvent::Kind;

constexpr double width = 138;
constexpr double margin = 7;
constexpr double line_height = 9;
constexpr std::size_t line_length = 23;
constexpr std::size_t log_length = 10;

constexpr Color grey{72, 84, 104, 255};
constexpr Color white{255, 255, 255, 255};
constexpr Color blue{96, 176, 255, 255};
constexpr Color green{120, 236, 120, 255};
constexpr Color orange{255, 144, 88, 255};
constexpr Color red{255, 64, 64, 255};

Color color_of_event(Kind kind) {
  return kind == Kind::loaded ? green : (kind == Kind::unloading ? orange : red);
}

void write(Screen& screen, Point& pen, const std::string& text, Color color = white) {
  screen.text(pen, text.substr(0, line_length), color);
  pen.y += line_height;
}

std::string kib(std::size_t bytes) {
  return std::to_string((bytes + 1023) / 1024) + "K";
}

void draw_bar(Screen& screen, Point& pen, const std::string& label, worldbake::Usage usage) {
  const auto length = [&](std::size_t part) {
    return width * static_cast<double>(part) / std::max(1.0, static_cast<double>(usage.capacity));
  };
  write(screen, pen, label + " " + kib(usage.used) + " of " + kib(usage.capacity));
  screen.fill({pen - Point{0, 2}, {width, 4}}, grey);
  screen.fill({pen - Point{0, 2}, {length(usage.used), 4}}, blue);
  screen.fill({pen + Point{length(usage.peak) - 1, -2}, {1, 4}}, white);
  pen.y += 6;
}

/// Where a cell named `layer_i_j` lies. Other chunks are set out in rows.
Point place_of(const worldbake::Level& level, std::size_t index) {
  std::string name(level.chunk_at(index).name());
  std::ranges::replace(name, '_', ' ');
  if (Point cell; std::istringstream(name) >> name >> cell.x >> cell.y) {
    return cell;
  }
  const auto [row, column] = std::div(static_cast<int>(index), 20);
  return {1.0 * column, 1.0 * row};
}

}  // namespace

void Overlay::operator()(const worldbake::ChunkEvent& event) {
  log_.push_front(
      {event.kind, std::string(event.chunk.name()), std::string(event.chunk.level_name())});
  log_.resize(std::min(log_.size(), log_length));
  if (event.kind == Kind::failed) {
    SDL_Log("%s", explain(event.status).c_str());
  }
}

Color Overlay::color_of(const worldbake::Chunk& chunk) const {
  for (const Entry& entry : log_) {
    if (entry.chunk == chunk.name() && entry.level == chunk.level_name()) {
      return color_of_event(entry.kind);
    }
  }
  return chunk.is_loaded() ? blue : grey;
}

void Overlay::draw_chunks(Screen& screen, const worldbake::Level& level, Point& pen) const {
  std::vector<Point> places;
  Point least{1e9, 1e9};
  Point most{-1e9, -1e9};
  for (std::size_t index = 0; index < level.chunk_count(); ++index) {
    const Point place = places.emplace_back(place_of(level, index));
    least = {std::min(least.x, place.x), std::min(least.y, place.y)};
    most = {std::max(most.x, place.x), std::max(most.y, place.y)};
  }
  const Point cells = places.empty() ? Point{1, 1} : most - least + Point{1, 1};
  const double fit = std::min(8.0, width / std::max(cells.x, cells.y));
  const double step = fit > 1 ? std::floor(fit) : fit;
  const double side = std::max(1.0, step - 1);
  for (std::size_t index = 0; index < places.size(); ++index) {
    screen.fill({pen + (places[index] - least) * step, {side, side}},
                color_of(level.chunk_at(index)));
  }
  pen.y += cells.y * step + margin;
}

void Overlay::draw(Screen& screen, const worldbake::World& world,
                   const std::string& level_name) const {
  if (!is_shown) {
    return;
  }
  Point pen{Screen::size.x - width - margin, margin};
  screen.fill({{pen.x - margin, 0}, {width + 2 * margin, Screen::size.y}}, {14, 18, 30, 224});
  write(screen, pen, level_name);
  const auto level = world.level(level_name);
  write(screen, pen, level ? count_chunks(*level) : level.status().name());
  if (level) {
    draw_chunks(screen, *level, pen);
  }
  draw_bar(screen, pen, "stack", world.memory());
  if (level) {
    draw_bar(screen, pen, "streamed", level->pool_memory());
  }
  draw_bar(screen, pen, "GPU", world.gpu_memory());
  pen.y += 3;
  for (const Entry& entry : log_) {
    write(screen, pen, (entry.kind == Kind::loaded ? "+ " : "- ") + entry.chunk,
          color_of_event(entry.kind));
  }
}

std::string count_chunks(const worldbake::Level& level) {
  std::size_t loaded = 0;
  for (std::size_t index = 0; index < level.chunk_count(); ++index) {
    loaded += level.chunk_at(index).is_loaded() ? 1U : 0U;
  }
  return std::to_string(loaded) + " of " + std::to_string(level.chunk_count()) + " chunks";
}

}  // namespace sample
