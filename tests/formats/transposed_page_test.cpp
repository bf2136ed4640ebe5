#include "formats/page/transposed_page.hpp"

#include <random>
#include <vector>

#include <gtest/gtest.h>

#include "formats/page/page_arrays.hpp"

namespace worldbake::detail {
namespace {

/// One group that has every column, with random bytes in its arrays and its padding.
class RandomPage {
 public:
  RandomPage(std::uint32_t count, std::uint32_t named_count)
      : group_{.stride = 7, .count = count, .named_count = named_count} {
    std::uint32_t size = sizeof(PageHeader) + sizeof(GroupRecord);
    for (std::size_t index = 0; index < column_count; ++index) {
      const auto column = static_cast<Column>(index);
      group_.columns[index] = size;
      size += (group_.count_of(column) * group_.stride_of(column) + 7) / 8 * 8;
    }
    std::minstd_rand random(count);
    while (bytes_.size() < size) {
      bytes_.push_back(static_cast<std::byte>(random() >> 8U));
    }
    store(bytes_.data(), PageHeader{{}, 1, 0, size, count});
    store(&bytes_[sizeof(PageHeader)], group_);
  }

  const std::vector<std::byte>& bytes() const { return bytes_; }

  std::byte at(Column column, std::size_t element, std::size_t byte) const {
    return bytes_[group_.offset_of(column) + element * group_.stride_of(column) + byte];
  }

 private:
  GroupRecord group_;
  std::vector<std::byte> bytes_;
};

TEST(TransposedPage, IsRestoredExactly) {
  for (const std::uint32_t count : {1U, 15U, 16U, 17U, 255U, 256U, 257U, 272U, 1000U}) {
    for (const std::uint32_t named_count : {0U, count / 2, count}) {
      const RandomPage page(count, named_count);
      std::vector<std::byte> transposed(page.bytes().size());
      std::vector<std::byte> restored(page.bytes().size());
      transpose_page(page.bytes(), transposed.data());
      ASSERT_TRUE(has_sound_tables(transposed));
      restore_page(transposed, restored.data());
      ASSERT_TRUE(restored == page.bytes()) << named_count << " named of " << count;
    }
  }
}

TEST(TransposedPage, EndsWithTheIdsAndTheLowBytesOfTheTransforms) {
  constexpr std::uint32_t count = 300;
  constexpr std::uint32_t named_count = 20;
  const RandomPage page(count, named_count);
  std::vector<std::byte> expected;
  for (std::size_t byte = 0; byte < named_count * sizeof(std::uint64_t); ++byte) {
    expected.push_back(page.at(Column::id, 0, byte));
  }
  const auto add_planes = [&](Column column, std::initializer_list<std::size_t> planes) {
    for (const std::size_t plane : planes) {
      for (std::size_t element = 0; element < count; ++element) {
        expected.push_back(page.at(column, element, plane));
      }
    }
  };
  add_planes(Column::position, {0, 1, 2, 4, 5, 6, 8, 9, 10});
  add_planes(Column::rotation, {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14});

  std::vector<std::byte> transposed(page.bytes().size());
  const std::size_t start = transpose_page(page.bytes(), transposed.data());
  EXPECT_TRUE(std::ranges::equal(Bytes(transposed).subspan(start), expected));
}

}  // namespace
}  // namespace worldbake::detail
