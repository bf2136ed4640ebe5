#include "formats/page/packed_page.hpp"

#include <bit>
#include <cmath>
#include <functional>
#include <numeric>
#include <random>
#include <vector>

#include <gtest/gtest.h>

#include "baker/encoding/pages/page_packer.hpp"
#include "formats/page/interleave.hpp"
#include "formats/page/lane.hpp"

namespace worldbake::detail {
namespace {

using Page = std::vector<std::byte>;

/// Gives the word at a lane of an element.
using Words = std::function<std::uint32_t(std::uint32_t element, std::uint32_t lane)>;

constexpr std::uint32_t text_size = 400;

Page noise(std::size_t size) {
  std::minstd_rand random(static_cast<unsigned>(size));
  Page bytes(size);
  for (std::byte& each : bytes) {
    each = static_cast<std::byte>(random() >> 8U);
  }
  return bytes;
}

/// One group with these columns, and then a run of text. Its arrays and padding are noise.
Page page_with(GroupRecord group, const std::vector<Column>& columns) {
  std::uint32_t size = sizeof(PageHeader) + sizeof(GroupRecord) + sizeof(RunRecord);
  for (const Column column : columns) {
    group.columns[static_cast<std::size_t>(column)] = size;
    size += (group.count_of(column) * group.stride_of(column) + 7) / 8 * 8;
  }
  Page page = noise(size + text_size);
  store(page.data(), PageHeader{{}, 1, 1, size + text_size, group.count});
  store(&page[sizeof(PageHeader)], group);
  store(&page[sizeof(PageHeader) + sizeof(group)], RunRecord{0, 0, 1, text_size, size});
  return page;
}

/// With one column of 300 elements, which is more than one slice.
Page page_of(Column column, std::uint32_t lanes, const Words& words) {
  constexpr std::uint32_t count = 300;
  Page page =
      page_with({.stride = column == Column::fields ? 4 * lanes : 0, .count = count}, {column});
  const std::size_t first = load<PageHeader>(page.data()).tables_size();
  for (std::uint32_t index = 0; index < count * lanes; ++index) {
    store(&page[first + word_size * index], words(index / lanes, index % lanes));
  }
  return page;
}

std::optional<Page> unpacked(std::string packed, std::size_t size, Instructions instructions) {
  const std::size_t packed_size = packed.size();
  packed.append(plane_overrun, '\xEE');
  const Page exact(bytes_of(packed).begin(), bytes_of(packed).end());
  Page page(size, std::byte{0xAA});
  return unpack_page(Bytes(exact).first(packed_size), page, IdColumn::ids, instructions)
             ? std::optional(page)
             : std::nullopt;
}

/// Expects every decoder to give the page back. Gives how a lane of its first array was stored.
LaneRecord round_trip(const Page& page, std::size_t lane = 0) {
  const std::string packed = baker::pack_page({page}).bytes;
  for (const Instructions each : {Instructions::simd, Instructions::widest}) {
    EXPECT_TRUE(unpacked(packed, page.size(), each) == page) << static_cast<int>(each);
  }
  const std::size_t records = 4 + load<PageHeader>(page.data()).tables_size();
  return load<LaneRecord>(&bytes_of(packed)[records + lane * sizeof(LaneRecord)]);
}

std::uint32_t bits(double value) {
  return std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

/// Below 1,000, in no order.
std::uint32_t scattered(std::uint32_t element) {
  return element * element * 37 % 1000;
}

TEST(PackedPage, GivesBackNoiseOfEveryCountAndStride) {
  const std::vector<Column> all{
      Column::fields, Column::id,     Column::position, Column::rotation,   Column::scale,
      Column::radius, Column::parent, Column::tags,     Column::components, Column::dormant};
  for (const std::uint32_t count : {1U, 15U, 16U, 17U, 63U, 67U, 255U, 256U, 257U, 530U}) {
    for (std::uint32_t stride = 1; stride <= 40; ++stride) {
      SCOPED_TRACE(testing::Message() << count << " elements of " << stride);
      round_trip(page_with({.stride = stride, .count = count}, {Column::fields}));
    }
    round_trip(page_with({.stride = 7, .count = count, .named_count = (count + 1) / 2}, all));
  }
}

TEST(PackedPage, StoresNumbersInAsManyPlanesAsTheirRangeNeeds) {
  const Page page = page_of(Column::fields, 4, [](std::uint32_t element, std::uint32_t lane) {
    const std::uint32_t steps[] = {0, 1, 200, 50'000};
    return scattered(element) % 250 * steps[lane] + 70'000;
  });
  for (std::uint8_t lane = 0; lane < 4; ++lane) {
    EXPECT_EQ(round_trip(page, lane).width, lane);
  }
}

TEST(PackedPage, StoresRisingNumbersAsSteps) {
  const Words rising = [](std::uint32_t element, std::uint32_t /*lane*/) {
    return element == 100 ? 5 : 90 * element;
  };
  EXPECT_EQ(round_trip(page_of(Column::fields, 1, rising)).is_summed, 1);
}

TEST(PackedPage, StoresTypedDecimalsAsWholeNumbers) {
  for (std::size_t decimals = 0; decimals < std::size(powers_of_ten); ++decimals) {
    const LaneRecord record = round_trip(page_of(Column::fields, 1, [&](auto element, auto) {
      return bits((scattered(element) - 500.0) / powers_of_ten[decimals]);
    }));
    EXPECT_EQ(record.decimals(), decimals);
    EXPECT_EQ(record.width, 2);
  }
}

TEST(PackedPage, KeepsOneOddFloatAmongDecimalsExact) {
  for (const double odd : {-0.0, 1 / 3.0, 1e30, 1e-42, HUGE_VAL, std::nan("")}) {
    const Page page = page_of(Column::fields, 1, [&](auto element, auto) {
      return bits(element == 299 ? odd : scattered(element) / 10.0);
    });
    EXPECT_EQ(round_trip(page).form, LaneForm::plain) << odd;
  }
}

TEST(PackedPage, StoresOffsetsByWhatTheyPointAt) {
  const Page page = page_of(Column::fields, 1, [](std::uint32_t element, auto) {
    return element % 5 == 0 ? 0 : 4 * (300 - element) + 8 * (element % 3);
  });
  EXPECT_EQ(round_trip(page).form, LaneForm::offset);
  EXPECT_EQ(round_trip(page).width, 1);
}

TEST(PackedPage, WorksOutTheWOfARotation) {
  const Page page = page_of(Column::rotation, 4, [](std::uint32_t element, std::uint32_t lane) {
    const double half = element / 100.0;
    return bits(lane == 3 ? std::cos(half) : std::sin(half) * (lane + 1) / std::sqrt(14.0));
  });
  EXPECT_EQ(round_trip(page, 3).form, LaneForm::rotation_w);
}

TEST(PackedPage, IsRefusedAtAnyOtherLength) {
  const Page page = page_of(Column::position, 3, [](auto element, auto) { return element; });
  const std::string packed = baker::pack_page({page}).bytes;
  for (std::size_t size = 0; size < packed.size(); ++size) {
    EXPECT_FALSE(unpacked(packed.substr(0, size), page.size(), Instructions::widest)) << size;
  }
  EXPECT_FALSE(unpacked(packed + '\0', page.size(), Instructions::widest));
  EXPECT_FALSE(unpacked(packed, page.size() - 8, Instructions::widest));
}

TEST(PackedPage, IsReadAlikeByEveryDecoderWhateverItsRecordsSay) {
  const Page page = page_of(Column::rotation, 4, [](auto element, auto) { return element; });
  const std::string packed = baker::pack_page({page}).bytes;
  for (std::size_t bit = 0; bit < std::size_t{8} * 200; ++bit) {
    std::string changed = packed;
    changed[bit / 8] = static_cast<char>(changed[bit / 8] ^ (1 << (bit % 8)));
    EXPECT_TRUE(unpacked(changed, page.size(), Instructions::simd) ==
                unpacked(changed, page.size(), Instructions::widest))
        << bit;
  }
}

TEST(Interleaving, GivesTheSameBytesWithVectorsAsWithout) {
  std::uint32_t lanes[4 * 7];
  std::iota(std::begin(lanes), std::end(lanes), 0xFFFF'FFF0);
  for (const std::size_t stride : {4U, 8U, 12U, 16U, 40U}) {
    std::vector<std::byte> with(3 * stride + 16);
    std::vector<std::byte> without = with;
    interleave(lanes, 7, with.data(), stride);
    interleave_portably(lanes, 7, without.data(), stride);
    EXPECT_EQ(with, without) << stride;
    EXPECT_EQ(load<std::uint32_t>(&with[2 * stride]), lanes[2]);
  }
}

}  // namespace
}  // namespace worldbake::detail
