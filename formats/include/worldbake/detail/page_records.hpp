#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "worldbake/detail/bytes.hpp"
#include "worldbake/values/math.hpp"

// A page is its header, its groups, its runs, and then the arrays that those describe, in the same
// order. All offsets in these records count from the start of the page.
namespace worldbake::detail {

inline constexpr std::size_t page_alignment = 16;
inline constexpr std::size_t array_alignment = 8;
inline constexpr std::uint32_t max_page_objects = 0xFFFF;

/// The arrays of a group, one element for each object.
enum class Column : std::uint8_t {
  fields,
  id,  ///< Only the objects that have an id have an element here. They come first in their group.
  position,
  rotation,
  scale,
  radius,
  parent,
  tags,
  components,
  dormant,
};

inline constexpr std::size_t column_count = 10;

/// The size of each column's elements. For `fields`, the size is given by the group.
inline constexpr std::uint32_t column_strides[column_count] = {0, 8, 12, 16, 12, 4, 8, 8, 8, 1};

/// The objects of one type in a page.
struct alignas(8) GroupRecord {
  std::uint64_t type = 0;  ///< The hash of its name.
  /// This is zero on disk. Loading sets it to the type's index in the manifest.
  std::uint32_t type_index = 0;
  std::uint32_t stride = 0;
  std::uint32_t count = 0;
  std::uint32_t named_count = 0;
  /// Each column's offset. It is zero if every object has the default.
  std::uint32_t columns[column_count] = {};

  std::uint32_t offset_of(Column column) const { return columns[static_cast<std::size_t>(column)]; }
  std::uint32_t count_of(Column column) const { return column == Column::id ? named_count : count; }

  std::uint32_t stride_of(Column column) const {
    return column == Column::fields ? stride : column_strides[static_cast<std::size_t>(column)];
  }
};

/// Runs that hold no schema type have these in place of a hash.
enum class BuiltInRun : std::uint8_t { text, tags, components, family_links };

inline constexpr std::uint32_t built_in_run_count = 4;
inline constexpr std::uint32_t built_in_run_strides[built_in_run_count] = {1, 8, 8, 8};

/// All the values of one type that offsets in a page point at.
struct alignas(8) RunRecord {
  std::uint64_t type = 0;  ///< The hash of its name, or a BuiltInRun.
  /// This is set as a group's is, and is `no_index` for a built-in run.
  std::uint32_t type_index = 0;
  std::uint32_t stride = 0;
  std::uint32_t count = 0;
  std::uint32_t offset = 0;

  std::size_t offset_of(std::uint32_t index) const { return offset + std::size_t{index} * stride; }
};

/// One component of an object: which run holds its value, and where.
struct ComponentRecord {
  std::uint32_t run = 0;
  std::uint32_t index = 0;
};

/// A link from an object to one of its children, or to its parent if that has no id. Objects are
/// named by their *ordinals*, which count through the groups of a page. A page's links are sorted
/// by `own`, and the child with the most descendants comes last.
struct FamilyLink {
  static constexpr std::uint32_t to_parent = 0x8000'0000;

  std::uint16_t own = 0;
  std::uint16_t other = 0;
  std::uint32_t page = 0;  ///< The other's page in the chunk, plus `to_parent` if it is the parent.
};

struct alignas(8) PageHeader {
  Position origin;
  std::uint32_t group_count = 0;
  std::uint32_t run_count = 0;
  std::uint32_t size = 0;
  std::uint32_t object_count = 0;

  const std::byte* bytes() const { return reinterpret_cast<const std::byte*>(this); }

  template <class T>
  const T* at(std::size_t offset) const {
    return reinterpret_cast<const T*>(bytes() + offset);
  }

  std::span<const GroupRecord> groups() const {
    return {at<GroupRecord>(sizeof(PageHeader)), group_count};
  }

  std::span<const RunRecord> runs() const {
    return {at<RunRecord>(sizeof(PageHeader) + groups().size_bytes()), run_count};
  }

  /// Where the tables end and the arrays may begin.
  std::uint64_t tables_size() const {
    return sizeof(PageHeader) + std::uint64_t{group_count} * sizeof(GroupRecord) +
           std::uint64_t{run_count} * sizeof(RunRecord);
  }

  /// Where the groups' columns end and the runs begin.
  std::uint32_t runs_start() const { return run_count != 0 ? runs().front().offset : size; }
};

static_assert(sizeof(GroupRecord) == 64 && sizeof(RunRecord) == 24 && sizeof(PageHeader) == 40);

}  // namespace worldbake::detail
