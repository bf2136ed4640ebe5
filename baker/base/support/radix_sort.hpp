#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

namespace worldbake::baker {

/// Sorts numbers by their upper halves, and those with the same upper half by `precedes`. It is
/// several times as fast as `std::sort`, whose branches are as random as the numbers.
template <class Precedes = std::less<>>
void radix_sort(std::vector<std::uint64_t>& numbers, Precedes precedes = {}) {
  constexpr std::size_t fewest_for_radix = 64;
  if (numbers.size() < fewest_for_radix) {
    std::ranges::sort(numbers, [&](std::uint64_t one, std::uint64_t other) {
      return one >> 32U != other >> 32U ? one < other : precedes(one, other);
    });
    return;
  }
  std::vector<std::uint64_t> sorted(numbers.size());
  for (unsigned shift = 32; shift < 64; shift += 8) {
    std::array<std::uint32_t, 256> places{};
    for (const std::uint64_t number : numbers) {
      ++places[number >> shift & 0xFFU];
    }
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const std::uint64_t number : numbers) {
      sorted[places[number >> shift & 0xFFU]++] = number;
    }
    numbers.swap(sorted);
  }
  for (auto first = numbers.begin(); first != numbers.end();) {
    const auto last = std::find_if(
        first + 1, numbers.end(), [&](std::uint64_t each) { return each >> 32U != *first >> 32U; });
    if (last - first > 1) {
      std::sort(first, last, precedes);
    }
    first = last;
  }
}

}  // namespace worldbake::baker
