#pragma once

#include <cmath>
#include <cstdint>

namespace worldbake::test {

/// Sums of the three fields that a loader reads of every object, which show that both read alike.
struct Reading {
  std::int64_t objects = 0;
  double east = 0;
  std::int64_t whole = 0;
  double real = 0;

  void add(double x, int whole_field, float real_field) {
    ++objects;
    east += x;
    whole += whole_field;
    real += real_field;
  }

  /// The two round positions differently and add in another order.
  bool agrees_with(const Reading& other) const {
    const double slack = 1e-5 * static_cast<double>(objects);
    return objects == other.objects && whole == other.whole &&
           std::abs(east - other.east) < slack && std::abs(real - other.real) < slack;
  }
};

}  // namespace worldbake::test
