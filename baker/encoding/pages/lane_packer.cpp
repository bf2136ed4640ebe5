#include "baker/encoding/pages/lane_packer.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace worldbake::baker {
namespace {

using detail::LaneForm;
using detail::LaneRecord;
using Numbers = std::span<std::uint32_t>;

/// A rotation's w fits one plane if its bits are within this of the predicted ones.
constexpr std::uint32_t most_w_error = 128;

/// Makes a lane's record, with a base and a width that hold all the numbers.
LaneRecord record_for(Numbers numbers, LaneForm form) {
  std::int32_t least = std::numeric_limits<std::int32_t>::max();
  std::int32_t most = std::numeric_limits<std::int32_t>::min();
  for (const std::uint32_t number : numbers) {
    least = std::min(least, static_cast<std::int32_t>(number));
    most = std::max(most, static_cast<std::int32_t>(number));
  }
  const auto base = static_cast<std::uint32_t>(least);
  const auto width =
      static_cast<std::uint8_t>((std::bit_width(static_cast<std::uint32_t>(most) - base) + 7) / 8);
  return {.width = width, .form = form, .base = width < detail::word_size ? base : 0};
}

bool mostly_rise(Numbers numbers) {
  std::size_t rises = 0;
  std::size_t falls = 0;
  for (std::size_t index = 1; index < numbers.size(); ++index) {
    rises += numbers[index] > numbers[index - 1] ? 1U : 0U;
    falls += numbers[index] < numbers[index - 1] ? 1U : 0U;
  }
  return rises >= numbers.size() / 2 && falls <= numbers.size() / 16;
}

/// Finds a number that makes up about a quarter of the lane or more, judging by a sample. It
/// returns zero if there is none.
std::uint32_t find_usual(Numbers numbers) {
  const std::size_t step = numbers.size() / 64 + 1;
  std::array<std::uint8_t, 256> counts{};
  std::uint32_t usual = 0;
  std::size_t most = 0;
  for (std::size_t index = 0; index < numbers.size(); index += step) {
    const std::size_t count = ++counts[numbers[index] * 0x9E37'79B1U >> 24U];
    usual = count > most ? numbers[index] : usual;
    most = std::max(most, count);
  }
  return 4 * most * step >= numbers.size() ? usual : 0;
}

/// Changes the numbers, in place, into the small ones that are stored, and fills in the record.
void make_small(Numbers numbers, LaneRecord& record) {
  for (std::uint32_t& number : numbers) {
    number -= record.base;
  }
  if (record.width > 1 && mostly_rise(numbers)) {
    record.is_summed = 1;
    for (std::size_t index = numbers.size(); index-- > 1;) {
      numbers[index] = (numbers[index] - numbers[index - 1]) & record.mask();
    }
  }
  record.usual = record.width != 0 ? find_usual(numbers) : 0;
}

/// Whether a plane is too random to compress. That is so if two of its bytes are equal at most
/// twice as often as random bytes would be.
bool is_noise(std::string_view plane) {
  constexpr std::size_t sample_size = 128;
  plane = plane.substr(0, sample_size);
  std::array<std::uint8_t, 256> counts{};
  std::size_t alike = 0;
  for (const char byte : plane) {
    alike += counts[static_cast<unsigned char>(byte)]++;
  }
  return 256 * alike <= plane.size() * plane.size();
}

void write_planes(Numbers numbers, LaneRecord& record, std::string& front, std::string& tail) {
  for (unsigned plane = 0; plane < record.width; ++plane) {
    const std::size_t start = front.size();
    front.resize(start + numbers.size());
    std::ranges::transform(numbers, &front[start], [usual = record.usual, plane](auto number) {
      return static_cast<char>((number ^ usual) >> (8 * plane));
    });
    const std::string_view bytes = std::string_view(front).substr(start);
    if (plane == record.noisy_width && is_noise(bytes)) {
      ++record.noisy_width;
      tail += bytes;
      front.resize(start);
    }
  }
}

}  // namespace

void LanePacker::pack(const detail::PageArray& array, std::string& front, std::string& tail) {
  array_ = array;
  numbers_.resize(array.count);
  trial_.resize(array.count);
  const std::size_t lane_count = array.stride / detail::word_size;
  const std::size_t records = front.size();
  front.resize(records + lane_count * sizeof(LaneRecord));
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    LaneRecord record = choose_form(lane);
    make_small(numbers_, record);
    write_planes(numbers_, record, front, tail);
    std::memcpy(&front[records + lane * sizeof(record)], &record, sizeof(record));
  }
}

std::uint32_t LanePacker::word_at(std::size_t lane, std::size_t index) const {
  return detail::load<std::uint32_t>(page_.bytes() + array_.offset + index * array_.stride +
                                     lane * detail::word_size);
}

LaneRecord LanePacker::choose_form(std::size_t lane) {
  for (std::size_t index = 0; index < numbers_.size(); ++index) {
    numbers_[index] = word_at(lane, index);
  }
  const LaneRecord plain = record_for(numbers_, LaneForm::plain);
  const auto take = [&](const LaneRecord& record) {
    numbers_.swap(trial_);
    return record;
  };
  if (plain.width < 2) {
    return plain;
  }
  if (array_.column == detail::Column::rotation && lane == 3 && try_rotation_w()) {
    return take({.width = 4, .form = LaneForm::rotation_w, .base = 0U - most_w_error});
  }
  if (try_offsets(lane)) {
    // The base itself stands for a null offset, so it has to be below all the other numbers.
    std::int32_t least = std::numeric_limits<std::int32_t>::max();
    for (const std::uint32_t number : trial_) {
      least = std::min(least, number != 0 ? static_cast<std::int32_t>(number) : least);
    }
    const std::uint32_t base = static_cast<std::uint32_t>(least) - 4;
    std::ranges::replace(trial_, 0U, base);
    if (const LaneRecord record = record_for(trial_, LaneForm::offset); record.base == base) {
      return take(record);
    }
  }
  for (std::size_t decimals = 0; decimals < std::size(detail::powers_of_ten); ++decimals) {
    if (try_decimals(detail::powers_of_ten[decimals])) {
      const auto form = static_cast<std::size_t>(LaneForm::decimal) + decimals;
      const LaneRecord record = record_for(trial_, static_cast<LaneForm>(form));
      return record.width < plain.width ? take(record) : plain;
    }
  }
  return plain;
}

// Tries the lane as offsets. Each is made relative to the start of the page's runs, so that all the
// offsets to one value become the same number.
bool LanePacker::try_offsets(std::size_t lane) {
  const std::uint32_t runs = page_.runs_start() - left_out_;
  const auto first = static_cast<std::uint32_t>(array_.offset + lane * detail::word_size);
  for (std::size_t index = 0; index < numbers_.size(); ++index) {
    const std::uint32_t if_set = numbers_[index] != 0 ? ~0U : 0U;
    const std::uint32_t from_first =
        numbers_[index] + static_cast<std::uint32_t>(index) * array_.stride;
    const bool is_good =
        from_first != 0 && first + from_first - runs < page_.size + left_out_ - runs;
    if (((is_good ? 0U : 1U) & if_set) != 0) {
      return false;
    }
    trial_[index] = from_first & if_set;
  }
  return true;
}

bool LanePacker::try_decimals(float divisor) {
  for (std::size_t index = 0; index < numbers_.size(); ++index) {
    const double scaled = static_cast<double>(std::bit_cast<float>(numbers_[index])) * divisor;
    if (!(std::abs(scaled) < 0x1p24)) {
      return false;
    }
    trial_[index] =
        static_cast<std::uint32_t>(static_cast<std::int32_t>(scaled + std::copysign(0.5, scaled)));
    if (detail::decimal_word(trial_[index], divisor) != numbers_[index]) {
      return false;
    }
  }
  return true;
}

// Tries the lane as the w of unit quaternions, which follows from x, y and z. Only its sign is
// stored, with the last few bits that rounding has changed.
bool LanePacker::try_rotation_w() {
  constexpr std::uint32_t all_but_sign = 0x7FFF'FFFF;
  std::size_t near_count = 0;
  for (std::size_t index = 0; index < numbers_.size(); ++index) {
    trial_[index] =
        numbers_[index] - detail::unit_w(word_at(0, index), word_at(1, index), word_at(2, index));
    near_count += ((trial_[index] + most_w_error) & all_but_sign) < 2 * most_w_error ? 1U : 0U;
  }
  return 2 * near_count > numbers_.size();
}

}  // namespace worldbake::baker
