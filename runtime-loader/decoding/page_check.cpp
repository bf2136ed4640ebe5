// Checks a decoded page against the schema, once, so that a game can then read it with no checks at
// all. A checksum proves nothing here, because anyone can make a file with a right one.
//
// The check does not follow offsets, which could form cycles or lead to one value a billion times.
// It checks each array of the page once, and requires every offset to land on an element of an
// array of the right type. So its time is linear in the size of the page. Where the offsets
// lead in the end is left to nesting_check.cpp.
//
// This is on the path of every load, so compare the `peers` benchmark after a change.

#include <algorithm>
#include <cstring>

#include "formats/page/page_arrays.hpp"
#include "formats/schema/kinds.hpp"
#include "runtime-loader/decoding/decoder.hpp"
#include "runtime-loader/decoding/nesting_check.hpp"

namespace worldbake::detail {
namespace {

constexpr RunRecord no_run{.stride = 1};
// Each text has a length before it and a zero after it.
constexpr std::uint32_t text_overhead = sizeof(std::uint32_t) + 1;

/// Whether any bytes are a valid value of this kind.
constexpr bool takes_any_bytes(Kind kind) {
  const Category category = category_of(kind);
  return category == Category::null || category == Category::signed_integer ||
         category == Category::unsigned_integer || category == Category::real ||
         category == Category::vector || category == Category::quat ||
         category == Category::color || category == Category::link;
}

class PageCheck {
 public:
  PageCheck(std::span<std::byte> page, const SchemaView& schema,
            std::span<std::uint32_t> run_of_type)
      : bytes_(page.data()),
        page_(*reinterpret_cast<const PageHeader*>(page.data())),
        schema_(schema),
        run_of_type_(run_of_type) {}

  bool bind() {
    return std::ranges::all_of(groups(),
                               [&](GroupRecord& group) { return bind_type(group, true); }) &&
           std::ranges::all_of(runs(), [&](RunRecord& run) { return bind_run(run); });
  }

  bool check() const {
    return std::ranges::all_of(page_.groups(), [&](const auto& group) { return holds(group); }) &&
           std::ranges::all_of(page_.runs(), [&](const auto& run) { return holds(run); }) &&
           has_bounded_nesting(bytes_, runs(), schema_, run_of_type_);
  }

 private:
  std::span<GroupRecord> groups() const {
    return {reinterpret_cast<GroupRecord*>(bytes_ + sizeof(PageHeader)), page_.group_count};
  }

  std::span<RunRecord> runs() const {
    return {reinterpret_cast<RunRecord*>(groups().data() + page_.group_count), page_.run_count};
  }

  template <class Record>
  bool bind_type(Record& record, bool is_object) const {
    // A run of shared values comes with its index.
    if (record.type_index >= schema_.types.size() ||
        schema_.types[record.type_index].name_hash != record.type) {
      record.type_index = schema_.find(record.type);
    }
    if (record.type_index == no_index) {
      return false;
    }
    const TypeRecord& type = schema_.types[record.type_index];
    return (type.kind == Kind::object) == is_object && type.size == record.stride;
  }

  bool bind_run(RunRecord& run) {
    if (run.type < built_in_run_count) {
      run.type_index = no_index;
      built_in_runs_[run.type] = &run;
      return run.stride == built_in_run_strides[run.type];
    }
    if (!bind_type(run, false)) {
      return false;
    }
    run_of_type_[run.type_index] = static_cast<std::uint32_t>(&run - page_.runs().data());
    return true;
  }

  const RunRecord& run_of(BuiltInRun run) const {
    return *built_in_runs_[static_cast<std::size_t>(run)];
  }

  const RunRecord& run_of(std::uint32_t type) const {
    const RunRecord* run = find_run(page_.runs(), run_of_type_, type);
    return run != nullptr ? *run : no_run;
  }

  /// Whether `holds(offset)` is true for the offset of each element. The loop has no early exit
  /// that could be mispredicted.
  template <class Predicate>
  static bool all(PageArray array, Predicate holds) {
    unsigned failures = 0;
    for (std::size_t index = 0; index < array.count; ++index) {
      failures |= holds(array.offset + index * array.stride) ? 0U : 1U;
    }
    return failures == 0;
  }

  /// Like `all`, for the elements that do not start with a zero. Which ones do is as good as
  /// random, so the others are first gathered, a batch at a time, with no branch.
  template <class Predicate>
  bool all_set(PageArray array, Predicate holds) const {
    constexpr std::size_t batch_size = 128;
    std::uint32_t places[batch_size];
    unsigned failures = 0;
    for (std::size_t first = 0; first < array.count; first += batch_size) {
      const std::size_t end = std::min<std::size_t>(first + batch_size, array.count);
      std::size_t count = 0;
      for (std::size_t index = first; index < end; ++index) {
        const auto place = static_cast<std::uint32_t>(array.offset + index * array.stride);
        places[count] = place;
        count += is_zero(place) ? 0U : 1U;
      }
      for (const std::uint32_t place : std::span(places, count)) {
        failures |= holds(place) ? 0U : 1U;
      }
    }
    return failures == 0;
  }

  /// How far into `run` the self-relative offset at `place` points. The result is huge if the
  /// offset points before the run.
  std::uint64_t follow(std::size_t place, const RunRecord& run) const {
    const auto distance = std::int64_t{load<std::int32_t>(bytes_ + place)};
    return place + static_cast<std::uint64_t>(distance) - run.offset;
  }

  bool is_zero(std::size_t place) const { return load<std::uint32_t>(bytes_ + place) == 0; }

  bool points_at_elements(std::size_t place, const RunRecord& run, std::uint64_t count) const {
    const std::uint64_t start = follow(place, run);
    const std::uint64_t size = std::uint64_t{run.count} * run.stride;
    return start < size && count * run.stride <= size - start &&
           static_cast<std::uint32_t>(start) % run.stride == 0;
  }

  bool hold_lists(PageArray array, const RunRecord& run) const {
    return all(array, [&](std::size_t place) {
      const auto count = load<std::uint32_t>(bytes_ + place + sizeof(std::int32_t));
      return count == 0 ? is_zero(place) : points_at_elements(place, run, count);
    });
  }

  bool hold_boxes(PageArray array, const RunRecord& run) const {
    return all(array, [&](std::size_t place) {
      return is_zero(place) || points_at_elements(place, run, 1);
    });
  }

  bool hold_strings(PageArray array) const {
    const RunRecord& run = run_of(BuiltInRun::text);
    if (run.count < text_overhead) {
      return all(array, [&](std::size_t place) { return is_zero(place); });
    }
    const std::byte* text = bytes_ + run.offset;
    const std::uint64_t last_start = run.count - text_overhead;
    const auto is_text = [&](std::size_t place) {
      const std::uint64_t start = follow(place, run);
      if (start > last_start || start % 4 != 0) {
        return false;
      }
      const std::uint64_t length = load<std::uint32_t>(text + start);
      return length <= last_start - start && text[start + 4 + length] == std::byte{0};
    };
    // In a world of many prefabs, most runs have one element.
    return array.count == 1 ? is_zero(array.offset) || is_text(array.offset)
                            : all_set(array, is_text);
  }

  bool hold_bools(PageArray array) const {
    return all(array, [&](std::size_t place) { return bytes_[place] <= std::byte{1}; });
  }

  bool hold_enums(PageArray array, const TypeRecord& type) const {
    return all(array, [&](std::size_t place) {
      return schema_.find_constant(type, load<std::int32_t>(bytes_ + place)) != nullptr;
    });
  }

  bool hold_flags(PageArray array, const TypeRecord& type) const {
    return type.members.count == most_flags || all(array, [&](std::size_t place) {
             std::uint64_t bits = 0;
             std::memcpy(&bits, bytes_ + place, type.size);
             return bits >> type.members.count == 0;
           });
  }

  bool hold_fields(PageArray array, const TypeRecord& type) const {
    for (const TypeRecord* owner = &type; owner != nullptr; owner = schema_.element_of(*owner)) {
      for (const FieldRecord& field : owner->members.of(schema_.fields)) {
        const TypeRecord& held = schema_.types[field.type];
        const PageArray column{array.offset + field.offset, array.count, array.stride};
        if (!takes_any_bytes(held.kind) && !hold(column, held)) {
          return false;
        }
      }
    }
    return true;
  }

  /// Whether each element of `array` starts with a valid value of `type`.
  bool hold(PageArray array, const TypeRecord& type) const {
    switch (category_of(type.kind)) {
      case Category::boolean:
        return hold_bools(array);
      case Category::text:
        return hold_strings(array);
      case Category::enumeration:
        return hold_enums(array, type);
      case Category::flags:
        return hold_flags(array, type);
      case Category::record:
        return hold_fields(array, type);
      case Category::list:
      case Category::map:
        return hold_lists(array, run_of(type.element));
      case Category::optional: {
        const TypeRecord& element = schema_.types[type.element];
        return is_optional_in_place(element.kind) ? hold(array, element)
                                                  : hold_boxes(array, run_of(type.element));
      }
      default:
        return takes_any_bytes(type.kind);
    }
  }

  bool holds(const GroupRecord& group) const {
    const auto column = [&](Column which) {
      const std::uint32_t offset = group.offset_of(which);
      return PageArray{offset, offset != 0 ? group.count : 0, group.stride_of(which)};
    };
    return hold(column(Column::fields), schema_.types[group.type_index]) &&
           hold_lists(column(Column::tags), run_of(BuiltInRun::tags)) &&
           hold_lists(column(Column::components), run_of(BuiltInRun::components)) &&
           hold_bools(column(Column::dormant));
  }

  bool is_component(ComponentRecord component) const {
    if (component.run >= page_.run_count) {
      return false;
    }
    const RunRecord& run = page_.runs()[component.run];
    return component.index < run.count && run.type_index != no_index &&
           schema_.types[run.type_index].kind == Kind::structure;
  }

  bool holds(const RunRecord& run) const {
    const PageArray array{run.offset, run.count, run.stride};
    if (run.type == static_cast<std::uint64_t>(BuiltInRun::components)) {
      return all(array, [&](std::size_t place) {
        return is_component(load<ComponentRecord>(bytes_ + place));
      });
    }
    return run.count != 0 &&
           (run.type_index == no_index || hold(array, schema_.types[run.type_index]));
  }

  std::byte* bytes_;
  const PageHeader& page_;
  const SchemaView& schema_;
  std::span<std::uint32_t> run_of_type_;
  const RunRecord* built_in_runs_[built_in_run_count] = {&no_run, &no_run, &no_run, &no_run};
};

}  // namespace

bool bind_and_check(std::span<std::byte> page, const SchemaView& schema,
                    std::span<std::uint32_t> run_of_type) {
  if (!has_valid_tables(page)) {
    return false;
  }
  PageCheck check(page, schema, run_of_type);
  return check.bind() && check.check();
}

}  // namespace worldbake::detail
