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

/// The same stretches in order, with those that meet made one.
std::vector<Interval> joined(std::vector<Interval> intervals);

/// Straight lines between points, walked at one speed.
class Route {
 public:
  /// `text` is as `x,y,z x,y,z`. Throws BadUsage.
  Route(std::string_view text, double speed);

  double speed() const { return speed_; }
  double duration() const { return times_.back(); }

  /// After its duration, the last point.
  detail::Point at(double time) const;

  /// When it is inside a box, in order. A cell's square lacks its upper edges, as `is_half_open`.
  std::vector<Interval> visits(const detail::Box& box, bool is_half_open) const;

  /// When it is over a circle on the ground, in order.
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
