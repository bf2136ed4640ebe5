// A value that holds itself starts an endless chain of offsets, so one limit on the length of
// chains refuses both circles and depths that would overflow a stack.
//
// Most pages are settled by their types alone, and none of their values is read. The others are
// peeled. At first every element of a run is *deep*, and each round keeps deep only those that a
// deep element points at. So an element that is still deep after `n` rounds ends a chain of more
// than `n`. A round reads each element once, however many lists share it or overlap in it, and
// nothing depends on the order of the runs or on the direction of an offset.

#include "runtime-loader/decoding/nesting_check.hpp"

#include <algorithm>
#include <utility>

namespace worldbake::detail {
namespace {

/// A list, map or optional that can lead to another. Such a value is aligned to four bytes, and so
/// is what it points at, which leaves the two lowest bits of its offset free.
struct ChainLink {
  std::uint32_t offset;  ///< Where it lies in an element.
  bool has_count;
  const RunRecord& target;
};

/// What the free bits of an element's first link say.
enum class ChainMark : std::uint8_t {
  shallow,  ///< This is zero, so the last round leaves the page as it found it.
  deep,
  kept,          ///< A deep element points at it, so it is deep in the next round too.
  stretch_kept,  ///< That goes for its whole stretch.
};

/// The length of the stretch of elements that starts at an index. These are powers of two, laid out
/// like the ticks of a ruler, so a few of them cover a list of any length.
constexpr std::uint32_t stretch_at(std::uint32_t index) {
  return (index + 1) & ~index;
}

class NestingCheck {
 public:
  NestingCheck(std::byte* page, std::span<RunRecord> runs, const SchemaView& schema,
               std::span<const std::uint32_t> run_of_type)
      : page_(page), runs_(runs), schema_(schema), run_of_type_(run_of_type) {}

  // Once a run is bound, its type's hash can be had from the schema. Meanwhile, that field holds
  // first the run's height, and then the place of its marks.
  bool check() {
    const bool is_bounded = types_bound_chains() || values_bound_chains();
    for_each_run([&](RunRecord& run) { run.type = schema_.types[run.type_index].name_hash; });
    return is_bounded;
  }

 private:
  static constexpr std::uint32_t mark_bits = 3;
  static constexpr std::uint64_t no_marks = no_index;

  template <class Visit>
  void for_each_run(Visit visit) {
    for (RunRecord& run : runs_) {
      if (run.type_index != no_index) {
        visit(run);
      }
    }
  }

  // One copy of the walk serves every step, since every game links it.
  using Step = void (NestingCheck::*)(RunRecord& run, const ChainLink& link);

  /// Takes a step for each link of each run's type, but those that can only be empty.
  void for_each_link(Step step) {
    for_each_run([&](RunRecord& run) { for_each_link(step, run, run.type_index, 0); });
  }

  void for_each_link(Step step, RunRecord& run, std::uint32_t index, std::uint32_t offset) {
    const TypeRecord& type = schema_.types[index];
    if (type.kind == Kind::structure) {
      for (const FieldRecord& field : type.members.of(schema_.fields)) {
        for_each_link(step, run, field.type, offset + field.offset);
      }
    } else if (type.kind == Kind::list || type.kind == Kind::map ||
               (type.kind == Kind::optional &&
                !is_optional_in_place(schema_.types[type.element].kind))) {
      const RunRecord* target = find_run(runs_, run_of_type_, type.element);
      if (target != nullptr && schema_.types[type.element].alignment > mark_bits) {
        (this->*step)(run, {offset, type.kind != Kind::optional, *target});
      }
    }
  }

  /// Raises each run above the runs that it can point at. That never ends for a recursive type.
  bool types_bound_chains() {
    for_each_run([](RunRecord& run) { run.type = 0; });
    const std::uint64_t most = std::min<std::uint64_t>(longest_chain, runs_.size());
    while (std::exchange(has_risen_, false) && highest_ <= most) {
      for_each_link(&NestingCheck::raise);
    }
    return highest_ <= most;
  }

  void raise(RunRecord& run, const ChainLink& link) {
    if (link.target.type >= run.type) {
      run.type = link.target.type + 1;
      highest_ = std::max(highest_, run.type);
      has_risen_ = true;
    }
  }

  bool values_bound_chains() {
    for_each_run([](RunRecord& run) { run.type = no_marks; });
    for_each_link(&NestingCheck::start_marks);
    bool has_deep = true;
    for (std::uint32_t round = 0; has_deep && round < longest_chain; ++round) {
      for_each_link(&NestingCheck::keep_targets);
      has_deep = false;
      for_each_run([&](const RunRecord& run) { has_deep = end_round(run) || has_deep; });
    }
    return !has_deep;
  }

  void start_marks(RunRecord& run, const ChainLink& link) {
    if (run.type == no_marks) {
      run.type = link.offset;
      for (std::uint32_t index = 0; index < run.count; ++index) {
        set_mark(run, index, ChainMark::deep);
      }
    }
  }

  /// What a deep element points at was kept in the last round too, so this revives nothing.
  void keep_targets(RunRecord& run, const ChainLink& link) {
    const RunRecord& target = link.target;
    for (std::uint32_t index = 0; target.type != no_marks && index < run.count; ++index) {
      const auto place = static_cast<std::uint32_t>(run.offset_of(index) + link.offset);
      const std::uint32_t distance = load<std::uint32_t>(page_ + place) & ~mark_bits;
      // A list whose offset is zero need not be empty: it can be its own first item.
      const std::uint32_t count = link.has_count
                                      ? load<std::uint32_t>(page_ + place + sizeof(distance))
                                      : std::min(distance, 1U);
      if (count != 0 && mark_of(run, index) != ChainMark::shallow) {
        keep(target, (place + distance - target.offset) / target.stride, count);
      }
    }
  }

  void keep(const RunRecord& run, std::uint32_t first, std::uint32_t count) {
    for (std::uint32_t index = first, end = first + count; index < end;) {
      const bool fits = stretch_at(index) <= end - index;
      set_mark(run, index,
               fits ? ChainMark::stretch_kept : std::max(mark_of(run, index), ChainMark::kept));
      index += fits ? stretch_at(index) : 1;
    }
  }

  /// Makes deep what was kept, and the rest shallow. Gives whether any element is deep.
  bool end_round(const RunRecord& run) {
    std::uint32_t kept_end = 0;
    for (std::uint32_t index = 0; run.type != no_marks && index < run.count; ++index) {
      if (const ChainMark mark = mark_of(run, index); mark >= ChainMark::kept) {
        kept_end = std::max(kept_end, index + (mark == ChainMark::kept ? 1 : stretch_at(index)));
      }
      set_mark(run, index, index < kept_end ? ChainMark::deep : ChainMark::shallow);
    }
    return kept_end != 0;
  }

  std::byte& marked_byte(const RunRecord& run, std::uint32_t index) const {
    return page_[run.offset_of(index) + static_cast<std::size_t>(run.type)];
  }

  ChainMark mark_of(const RunRecord& run, std::uint32_t index) const {
    return static_cast<ChainMark>(marked_byte(run, index) & std::byte{mark_bits});
  }

  void set_mark(const RunRecord& run, std::uint32_t index, ChainMark mark) {
    std::byte& byte = marked_byte(run, index);
    byte = (byte & ~std::byte{mark_bits}) | static_cast<std::byte>(mark);
  }

  std::byte* page_;
  std::span<RunRecord> runs_;
  const SchemaView& schema_;
  std::span<const std::uint32_t> run_of_type_;
  std::uint64_t highest_ = 0;
  bool has_risen_ = true;
};

}  // namespace

bool has_only_short_chains(const SchemaView& schema, std::span<std::byte> scratch) {
  constexpr int most_rounds = 24;
  auto* heights = reinterpret_cast<std::uint8_t*>(scratch.data());
  std::fill_n(heights, schema.types.size(), 0);
  for (int round = 0; round < most_rounds; ++round) {
    bool has_risen = false;
    for (std::size_t index = 0; index < schema.types.size(); ++index) {
      const TypeRecord& type = schema.types[index];
      const bool holds_others =
          type.kind == Kind::list || type.kind == Kind::map || type.kind == Kind::optional;
      unsigned height = holds_others ? heights[type.element] + 1U : 0;
      if (type.kind == Kind::structure) {
        for (const FieldRecord& field : type.members.of(schema.fields)) {
          height = std::max<unsigned>(height, heights[field.type]);
        }
      }
      if (height >= longest_chain) {
        return false;
      }
      has_risen |= std::exchange(heights[index], static_cast<std::uint8_t>(height)) != height;
    }
    if (!has_risen) {
      return true;
    }
  }
  return false;
}

bool has_bounded_nesting(std::byte* page, std::span<RunRecord> runs, const SchemaView& schema,
                         std::span<const std::uint32_t> run_of_type) {
  return schema.has_only_short_chains || NestingCheck(page, runs, schema, run_of_type).check();
}

}  // namespace worldbake::detail
