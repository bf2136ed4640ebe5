#include "formats/page/transposed_page.hpp"

#include <algorithm>
#include <cstring>

#include "formats/page/page_arrays.hpp"
#include "formats/page/transpose.hpp"

namespace worldbake::detail {
namespace {

/// All of a float but the byte that has its sign and most of its exponent.
constexpr std::size_t noisy_bytes = 3;

bool is_rearranged(const PageArray& array) {
  return array.count >= fewest_transposed && array.stride > 1;
}

bool has_noisy_floats(const PageArray& array) {
  return array.column == Column::position || array.column == Column::rotation;
}

std::size_t noise_size(const PageArray& array) {
  const auto size = static_cast<std::size_t>(array.size());
  if (array.column == Column::id) {
    return size;
  }
  return has_noisy_floats(array) ? size / sizeof(float) * noisy_bytes : 0;
}

std::size_t noise_start(const PageHeader& page) {
  std::size_t start = page.size;
  for_each_array(
      page, [&](const PageArray& array) { start -= is_rearranged(array) ? noise_size(array) : 0; });
  return start;
}

/// Copies in either direction between a page and its transposed form, front to back.
template <bool Restores>
class Rearranger {
 public:
  Rearranger(Bytes from, std::byte* to)
      : from_(from.data()),
        to_(to),
        header_(*reinterpret_cast<const PageHeader*>(from_)),
        noise_(noise_start(header_)) {}

  /// Returns where the noise starts.
  std::size_t run() {
    for_each_array(header_, [&](const PageArray& array) {
      if (is_rearranged(array)) {
        copy_up_to(array.offset);
        move(array);
      }
    });
    copy_up_to(header_.size);
    return front_;
  }

 private:
  void copy(std::size_t in_page, std::size_t in_transposed, std::size_t size) const {
    std::memcpy(to_ + (Restores ? in_page : in_transposed),
                from_ + (Restores ? in_transposed : in_page), size);
  }

  void copy_up_to(std::size_t end) {
    copy(done_, front_, end - done_);
    front_ += end - done_;
    done_ = end;
  }

  void move(const PageArray& array) {
    const auto size = static_cast<std::size_t>(array.size());
    if (array.column == Column::id) {
      copy(done_, noise_, size);
    } else if (has_noisy_floats(array)) {
      move_floats(array);
    } else if (Restores) {
      restore(from_ + front_, array.count, array.stride, to_ + done_);
    } else {
      transpose(from_ + done_, array.count, array.stride, to_ + front_);
    }
    done_ += size;
    noise_ += noise_size(array);
    front_ += size - noise_size(array);
  }

  /// Their planes lie in two places, so they pass through a buffer, a slice at a time.
  void move_floats(const PageArray& array) const {
    constexpr std::size_t most_in_slice = 256;
    std::byte planes[most_in_slice * sizeof(Quat)];
    for (std::size_t first = 0; first < array.count; first += most_in_slice) {
      const std::size_t count = std::min(most_in_slice, array.count - first);
      const std::size_t elements = done_ + first * array.stride;
      if (!Restores) {
        transpose(from_ + elements, count, array.stride, planes);
      }
      for (std::size_t plane = 0; plane < array.stride; ++plane) {
        const std::size_t place = place_of_plane(plane, array.count) + first;
        std::byte* const buffered = planes + plane * count;
        std::memcpy(Restores ? buffered : to_ + place, Restores ? from_ + place : buffered, count);
      }
      if (Restores) {
        restore(planes, count, array.stride, to_ + elements);
      }
    }
  }

  std::size_t place_of_plane(std::size_t plane, std::size_t count) const {
    const std::size_t number = plane / sizeof(float);
    const std::size_t byte = plane % sizeof(float);
    return byte < noisy_bytes ? noise_ + (number * noisy_bytes + byte) * count
                              : front_ + number * count;
  }

  const std::byte* from_;
  std::byte* to_;
  const PageHeader& header_;
  std::size_t done_ = 0;   ///< How far it has come in the page.
  std::size_t front_ = 0;  ///< Likewise in the transposed form, before the noise.
  std::size_t noise_;      ///< Likewise in the noise.
};

}  // namespace

std::size_t transpose_page(Bytes page, std::byte* transposed) {
  return Rearranger<false>(page, transposed).run();
}

void restore_page(Bytes transposed, std::byte* page) {
  Rearranger<true>(transposed, page).run();
}

}  // namespace worldbake::detail
