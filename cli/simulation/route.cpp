#include "cli/simulation/route.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/base/text/scalars.hpp"
#include "cli/program/command.hpp"
#include "formats/streaming/zone.hpp"

namespace worldbake::cli {
namespace {

using detail::Point;

constexpr double longest_walk = 24 * 60 * 60;

/// Splits text at white space, except for white space beside a comma.
std::vector<std::string> split_points(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  std::vector<std::string> words;
  bool follows_space = true;
  for (const char letter : text) {
    if (spaces.find(letter) != std::string_view::npos) {
      follows_space = true;
      continue;
    }
    if (words.empty() || (follows_space && letter != ',' && words.back().back() != ',')) {
      words.emplace_back();
    }
    words.back() += letter;
    follows_space = false;
  }
  return words;
}

Point parse_point(const std::string& word) {
  const auto commas = static_cast<std::size_t>(std::ranges::count(word, ','));
  Point point{};
  bool is_good = commas == 1 || commas == 2;
  std::string_view rest = word;
  for (std::size_t axis = 0; is_good && axis <= commas; ++axis) {
    const baker::Parsed<double> number = baker::parse_real<double>(rest.substr(0, rest.find(',')));
    is_good = number.fault == baker::NumberFault::none &&
              std::abs(number.value) <= baker::limits::coordinate;
    point[axis] = number.value;
    rest.remove_prefix(rest.find(',') + 1);
  }
  if (!is_good) {
    throw BadUsage(fmt::format("--path: {} is not a point such as 12,0,-3.5, within {:g}",
                               baker::quote(word), baker::limits::coordinate));
  }
  return point;
}

/// The part of a line that is inside a box, from 0 at its start to 1 at its end.
std::optional<Interval> clip(const Point& from, const Point& to, const detail::Box& box,
                             bool is_half_open) {
  Interval inside{0, 1};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double change = to[axis] - from[axis];
    if (change != 0) {
      const double low = (box.min[axis] - from[axis]) / change;
      const double high = (box.max[axis] - from[axis]) / change;
      inside = {std::max(inside.from, std::min(low, high)),
                std::min(inside.to, std::max(low, high))};
    } else if (from[axis] < box.min[axis] || from[axis] > box.max[axis]) {
      return std::nullopt;
    }
  }
  bool is_inside = inside.from <= inside.to;
  for (std::size_t axis = 0; is_half_open && axis < 3; ++axis) {
    const double middle = std::lerp(from[axis], to[axis], (inside.from + inside.to) / 2);
    is_inside = is_inside && middle < box.max[axis];
  }
  return is_inside ? std::optional(inside) : std::nullopt;
}

/// The part of a line that is over a circle on the ground, from 0 at its start to 1 at its end.
std::optional<Interval> clip(const Point& from, const Point& to, const Point& centre, double radius,
                             detail::GroundAxes ground) {
  // The line meets the circle where a t^2 + 2 b t + c is zero.
  double a = 0;
  double b = 0;
  double c = -radius * radius;
  for (const std::size_t axis : ground) {
    a += (to[axis] - from[axis]) * (to[axis] - from[axis]);
    b += (to[axis] - from[axis]) * (from[axis] - centre[axis]);
    c += (from[axis] - centre[axis]) * (from[axis] - centre[axis]);
  }
  if (a == 0 || b * b < a * c) {
    return c <= 0 ? std::optional(Interval{0, 1}) : std::nullopt;
  }
  const double root = std::sqrt(b * b - a * c);
  const Interval inside{std::max(0.0, (-b - root) / a), std::min(1.0, (-b + root) / a)};
  return inside.from <= inside.to ? std::optional(inside) : std::nullopt;
}

}  // namespace

std::vector<Interval> joined(std::vector<Interval> intervals) {
  std::ranges::sort(intervals, {}, &Interval::from);
  std::vector<Interval> apart;
  for (const Interval& each : intervals) {
    if (!apart.empty() && apart.back().to >= each.from) {
      apart.back().to = std::max(apart.back().to, each.to);
    } else {
      apart.push_back(each);
    }
  }
  return apart;
}

Route::Route(std::string_view text, double speed) : speed_(speed) {
  if (!std::isfinite(speed) || speed <= 0) {
    throw BadUsage("--speed must be a number above 0");
  }
  for (const std::string& word : split_points(text)) {
    const Point point = parse_point(word);
    const double time = points_.empty()
                            ? 0
                            : duration() + detail::distance_between(
                                               {points_.back(), points_.back()}, {point, point}) /
                                               speed;
    points_.push_back(point);
    times_.push_back(time);
  }
  if (points_.empty()) {
    throw BadUsage("--path needs at least one point, such as 12,0,-3.5");
  }
  if (duration() > longest_walk) {
    throw BadUsage(fmt::format("the walk takes {:.3g} hours, past the limit of 24; raise --speed",
                               duration() / 3600));
  }
}

Point Route::at(double time) const {
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(times_, time) - times_.begin());
  if (next == times_.size()) {
    return points_.back();
  }
  const double share = (time - times_[next - 1]) / (times_[next] - times_[next - 1]);
  Point point{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    point[axis] = std::lerp(points_[next - 1][axis], points_[next][axis], share);
  }
  return point;
}

template <class Clip>
std::vector<Interval> Route::visits(Clip clip_line) const {
  std::vector<Interval> visits;
  for (std::size_t end = 0; end < points_.size(); ++end) {
    const std::size_t start = end == 0 ? 0 : end - 1;
    if (const std::optional<Interval> part = clip_line(points_[start], points_[end])) {
      visits.push_back({std::lerp(times_[start], times_[end], part->from),
                        std::lerp(times_[start], times_[end], part->to)});
    }
  }
  return joined(std::move(visits));
}

std::vector<Interval> Route::visits(const detail::Box& box, bool is_half_open) const {
  return visits(
      [&](const Point& from, const Point& to) { return clip(from, to, box, is_half_open); });
}

std::vector<Interval> Route::visits(const Point& centre, double radius,
                                    detail::GroundAxes ground) const {
  return visits(
      [&](const Point& from, const Point& to) { return clip(from, to, centre, radius, ground); });
}

}  // namespace worldbake::cli
