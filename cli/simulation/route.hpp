#pragma once

#include <string_view>
#include <vector>

#include "formats/streaming/zone.hpp"

namespace worldbake::cli {

/// A stretch of time, in seconds from the start of a walk.
struct Interval {
  double from = 0;
  double to = 0;
};

/// Sorts stretches of time, and joins those that meet.
std::vector<Interval> joined(std::vector<Interval> intervals);

/// Straight lines between points, walked at one speed.
class Route {
 public:
  /// `text` has the form `x,y,z x,y,z`. Throws BadUsage.
  Route(std::string_view text, double speed);

  double speed() const { return speed_; }
  double duration() const { return times_.back(); }

  /// The place at a time. After the route's end, it is the last point.
  detail::Point at(double time) const;

  /// The times when the route is inside a box, in order. `is_half_open` leaves out the upper edges,
  /// as a cell's square does.
  std::vector<Interval> visits(const detail::Box& box, bool is_half_open) const;

  /// The times when the route is over a circle on the ground, in order.
  std::vector<Interval> visits(const detail::Point& centre, double radius,
                               detail::GroundAxes ground) const;

 private:
  template <class Clip>
  std::vector<Interval> visits(Clip clip_line) const;

  double speed_;
  std::vector<detail::Point> points_;
  std::vector<double> times_;  ///< When each point is reached.
};

}  // namespace worldbake::cli
