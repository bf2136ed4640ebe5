#include "formats/page/lane_decoding.hpp"

#include <algorithm>
#include <iterator>

#include "formats/page/interleave.hpp"
#include "formats/page/lane.hpp"
#include "formats/processor.hpp"

namespace worldbake::detail {
namespace {

constexpr std::size_t batch_lanes = 4;
constexpr std::size_t slice_size = 256;
constexpr std::size_t block_size = plane_overrun;

/// An array's lanes, once their sizes are checked.
struct Lanes {
  std::size_t count;
  std::size_t stride;
  const std::byte* records;
  const std::byte* planes_end;
  const std::byte* noise_end;
};

struct Lane {
  LaneRecord record;
  const std::byte* planes[word_size];
  std::uint32_t sum;
};

/// Calls `visit(index)` up to the end of the block that holds `count`. Compilers turn loops of a
/// fixed length into vector instructions.
template <class Visit>
void for_each_in_blocks(std::size_t count, Visit visit) {
  for (std::size_t block = 0; block < count; block += block_size) {
    for (std::size_t index = 0; index < block_size; ++index) {
      visit(block + index);
    }
  }
}

/// Decodes four lanes at a time, a slice of their elements at a time, and interleaves them.
class LaneDecoder {
 public:
  explicit LaneDecoder(const Lanes& lanes) : lanes_(lanes) {}

  // A batch of fewer than four lanes spills into the next element, so the last lanes are decoded
  // first.
  void decode(std::byte* elements) {
    for (std::size_t end = lanes_.stride / word_size; end > 0;) {
      const std::size_t first = (end - 1) / batch_lanes * batch_lanes;
      const std::size_t size = end - first;
      for (; end > first; --end) {
        take_last_lane(end - 1, batch_[end - 1 - first]);
      }
      for (std::size_t start = 0; start < lanes_.count; start += slice_size) {
        const std::size_t count = std::min(slice_size, lanes_.count - start);
        for (std::size_t lane = 0; lane < size; ++lane) {
          decode_slice(lane, start, count);
        }
        write_slice(size, count, elements + start * lanes_.stride + first * word_size);
      }
    }
  }

 private:
  std::uint32_t& word(std::size_t lane, std::size_t index) {
    return words_[lane * slice_size + index];
  }

  void take_last_lane(std::size_t index, Lane& lane) {
    lane.record = load<LaneRecord>(lanes_.records + index * sizeof(LaneRecord));
    lane.sum = 0;
    for (std::size_t plane = lane.record.width; plane-- > 0;) {
      const std::byte*& end =
          plane < lane.record.noisy_width ? lanes_.noise_end : lanes_.planes_end;
      lane.planes[plane] = end -= lanes_.count;
    }
  }

  template <std::size_t... Plane>
  void join_planes(std::size_t lane, [[maybe_unused]] std::size_t start, std::size_t count) {
    const LaneRecord record = batch_[lane].record;
    const std::uint32_t base = record.is_summed != 0 ? 0 : record.base;
    [[maybe_unused]] const std::byte* const planes[] = {batch_[lane].planes[Plane] + start...,
                                                        nullptr};
    for_each_in_blocks(count, [&](std::size_t index) {
      const std::uint32_t stored =
          (0U | ... | (std::to_integer<std::uint32_t>(planes[Plane][index]) << (8 * Plane)));
      word(lane, index) = (stored ^ record.usual) + base;
    });
  }

  void decode_slice(std::size_t lane, std::size_t start, std::size_t count) {
    switch (batch_[lane].record.width) {
      case 0:
        join_planes<>(lane, start, count);
        break;
      case 1:
        join_planes<0>(lane, start, count);
        break;
      case 2:
        join_planes<0, 1>(lane, start, count);
        break;
      case 3:
        join_planes<0, 1, 2>(lane, start, count);
        break;
      default:
        join_planes<0, 1, 2, 3>(lane, start, count);
    }
    if (batch_[lane].record.is_summed != 0) {
      add_up(lane, count);
    }
    apply_form(lane, start, count);
  }

  void add_up(std::size_t lane, std::size_t count) {
    const std::uint32_t mask = batch_[lane].record.mask();
    const std::uint32_t base = batch_[lane].record.base;
    std::uint32_t sum = batch_[lane].sum;
    for (std::size_t index = 0; index < count; ++index) {
      sum += word(lane, index);
      word(lane, index) = (sum & mask) + base;
    }
    batch_[lane].sum = sum;
  }

  void apply_form(std::size_t lane, std::size_t start, std::size_t count) {
    const LaneRecord record = batch_[lane].record;
    if (record.form == LaneForm::offset) {
      const auto stride = static_cast<std::uint32_t>(lanes_.stride);
      auto distance = static_cast<std::uint32_t>(start) * stride;
      for_each_in_blocks(count, [&](std::size_t index) {
        const std::uint32_t if_set = word(lane, index) != record.base ? ~0U : 0U;
        word(lane, index) = (word(lane, index) - distance) & if_set;
        distance += stride;
      });
    } else if (record.form == LaneForm::rotation_w) {
      for_each_in_blocks(count, [&](std::size_t index) {
        word(3, index) += unit_w(word(0, index), word(1, index), word(2, index));
      });
    } else if (record.form != LaneForm::plain) {
      const float divisor = powers_of_ten[record.decimals()];
      for_each_in_blocks(count, [&](std::size_t index) {
        word(lane, index) = decimal_word(word(lane, index), divisor);
      });
    }
  }

  void write_slice(std::size_t size, std::size_t count, std::byte* target) {
    const std::size_t stride = lanes_.stride;
    if (stride == word_size) {
      std::memcpy(target, words_, count * word_size);
      return;
    }
    // Nothing may spill from the last element, because that would write past the array.
    const std::size_t in_fours = (size < batch_lanes ? count - 1 : count) / 4 * 4;
    for (std::size_t index = 0; index < in_fours; index += 4) {
      interleave(&words_[index], slice_size, target + index * stride, stride);
    }
    for (std::size_t index = in_fours; index < count; ++index) {
      for (std::size_t lane = 0; lane < size; ++lane) {
        store(target + index * stride + lane * word_size, word(lane, index));
      }
    }
  }

  Lanes lanes_;
  Lane batch_[batch_lanes];
  alignas(32) std::uint32_t words_[batch_lanes * slice_size];
};

// These functions are flattened, so that the compiler sees that nothing else can point into the
// decoder.
[[gnu::flatten]] void decode_plainly(const Lanes& lanes, std::byte* elements) {
  LaneDecoder(lanes).decode(elements);
}

#ifdef WORLDBAKE_AVX2
[[gnu::target("avx2")]]
#endif
[[gnu::flatten]] void
decode_with_avx2(const Lanes& lanes, std::byte* elements) {
  LaneDecoder(lanes).decode(elements);
}

bool is_valid(const LaneRecord& record, std::size_t index) {
  return record.width <= word_size && record.noisy_width <= record.width &&
         (record.form != LaneForm::rotation_w || index == 3) &&
         (record.form < LaneForm::decimal || record.decimals() < std::size(powers_of_ten));
}

}  // namespace

bool decode_lanes(const PageArray& array, ByteReader& front, ByteReader& tail, std::byte* elements,
                  Instructions instructions) {
  const Bytes records = front.bytes(std::uint64_t{array.stride} / word_size * sizeof(LaneRecord));
  std::uint64_t plane_count = 0;
  std::uint64_t noisy_count = 0;
  for (std::size_t index = 0; index < records.size() / sizeof(LaneRecord); ++index) {
    const auto record = load<LaneRecord>(&records[index * sizeof(LaneRecord)]);
    if (!is_valid(record, index)) {
      return false;
    }
    plane_count += record.width;
    noisy_count += record.noisy_width;
  }
  front.bytes((plane_count - noisy_count) * array.count);
  tail.bytes(noisy_count * array.count);
  if (!front.ok() || !tail.ok()) {
    return false;
  }
  const Lanes lanes{array.count, array.stride, records.data(), front.rest().data(),
                    tail.rest().data()};
  if (instructions == Instructions::widest && has_avx2()) {
    decode_with_avx2(lanes, elements);
  } else {
    decode_plainly(lanes, elements);
  }
  return true;
}

}  // namespace worldbake::detail
