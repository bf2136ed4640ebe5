#include "runtime-loader/streaming/streamer.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace worldbake::detail {
namespace {

/// Calls `visit` with each run of units that have one rank, which is one cycle of hard refs.
template <class Visit>
void for_each_cycle(std::span<const std::uint32_t> units, const Directory& directory, Visit visit) {
  while (!units.empty()) {
    std::size_t size = 1;
    while (size < units.size() &&
           directory.unit(units[size]).rank == directory.unit(units[0]).rank) {
      ++size;
    }
    visit(units.first(size));
    units = units.subspan(size);
  }
}

/// Shell's sort, which takes far less code than the standard's. Every game links this, and the
/// lists are short and often nearly in order.
template <class KeyOf>
void sort_units(std::span<std::uint32_t> units, KeyOf key_of) {
  std::size_t gap = 1;
  while (gap < units.size() / 9) {
    gap = 3 * gap + 1;
  }
  for (; gap != 0; gap /= 3) {
    for (std::size_t next = gap; next < units.size(); ++next) {
      const std::uint32_t unit = units[next];
      const auto key = key_of(unit);
      std::size_t place = next;
      for (; place >= gap && key < key_of(units[place - gap]); place -= gap) {
        units[place] = units[place - gap];
      }
      units[place] = unit;
    }
  }
}

void put_dependencies_first(std::span<std::uint32_t> units, const Directory& directory) {
  sort_units(units, [&](std::uint32_t unit) { return std::pair(directory.unit(unit).rank, unit); });
}

}  // namespace

bool Streamer::set_up(Stack& stack) {
  const std::size_t count = level_.units().size();
  return needed_.set_up(stack, count) && marked_.set_up(stack, count) &&
         waiting_.set_up(stack, count);
}

void Streamer::update(std::span<const Source> sources, RequestQueue& queue,
                      const Announcer& announcer) {
  bool has_changed = loader_.take_news() || is_held_back_;
  is_held_back_ = loader_.waits_for_lender();
  if (std::exchange(is_stale_, false)) {
    follow(sources, announcer);
    queue.recall_unwanted();
    has_changed = true;
  }
  if (std::exchange(wants_retry_, false)) {
    for (const std::uint32_t unit : waiting_.items()) {
      loader_.retry(unit);
    }
    loader_.retry_uploads();
    has_changed = true;
  }
  if (has_changed) {
    review(announcer);
  }
}

void Streamer::review(const Announcer& announcer) {
  publish_ready(announcer);
  order_by_urgency();
}

bool Streamer::admit(std::uint32_t unit) {
  mark_with_dependencies(level_, unit, marked_);
  const bool fits = std::ranges::all_of(marked_.items(),
                                        [&](std::uint32_t each) { return loader_.reserve(each); });
  for (const std::uint32_t each : marked_.items()) {
    if (!fits) {
      level_.units()[each].is_marked = false;
      loader_.unreserve(each);
    } else if (!level_.units()[each].is_needed) {
      needed_.add(each);
    }
  }
  if (fits) {
    start_marked();
  }
  return fits;
}

void Streamer::let_go() {
  for (const std::uint32_t unit : needed_.items()) {
    is_stale_ = std::exchange(level_.units()[unit].is_held, false) || is_stale_;
  }
}

void Streamer::start_marked() {
  for (const std::uint32_t unit : marked_.items()) {
    UnitState& state = level_.units()[unit];
    state.is_marked = false;
    if (!state.is_needed) {
      loader_.need(unit);
      state.outcome = Code::loading;
      waiting_.add(unit);
    }
  }
}

void Streamer::follow(std::span<const Source> sources, const Announcer& announcer) {
  const std::span<UnitState> states = level_.units();
  mark_needed_units(level_, sources, needed_, marked_);
  needed_.remove_if([&](std::uint32_t unit) { return states[unit].is_marked; });
  waiting_.remove_if([&](std::uint32_t unit) { return !states[unit].is_marked; });

  // Arriving units claim their resources first, so that a resource which they share with a leaving
  // unit stays loaded.
  start_marked();

  // All the leaving units are announced before any is removed, so that hard refs among them
  // resolve until the end.
  const std::span<std::uint32_t> leavers = needed_.items();
  put_dependencies_first(leavers, level_.directory());
  std::ranges::reverse(leavers);
  for (const std::uint32_t unit : leavers) {
    if (level_.is_loaded(unit)) {
      announcer.unit_leaving(level_, unit);
    }
  }
  for (const std::uint32_t unit : leavers) {
    const bool was_loaded = level_.is_loaded(unit);
    level_.withdraw(unit);
    if (was_loaded) {
      announcer.unit_withdrawn(level_, unit);
    }
  }
  for (const std::uint32_t unit : leavers) {
    loader_.release(unit, announcer);
  }
  std::swap(needed_, marked_);
}

void Streamer::publish_ready(const Announcer& announcer) {
  put_dependencies_first(waiting_.items(), level_.directory());
  for_each_cycle(waiting_.items(), level_.directory(),
                 [&](std::span<const std::uint32_t> cycle) { resolve_cycle(cycle, announcer); });
  waiting_.remove_if([&](std::uint32_t unit) { return level_.is_loaded(unit); });
  loading_count_ = static_cast<std::size_t>(
      std::ranges::count(waiting_.items(), Code::loading,
                         [&](std::uint32_t unit) { return level_.units()[unit].outcome; }));
}

/// The result is `ok`, `loading` or `dependency_failed`.
Code Streamer::outcome_of_cycle(std::span<const std::uint32_t> cycle) const {
  const Directory& directory = level_.directory();
  Code outcome = is_held_back_ ? Code::loading : Code::ok;
  const auto consider = [&](Code code) {
    if (code != Code::ok && outcome != Code::dependency_failed) {
      outcome = code == Code::loading ? Code::loading : Code::dependency_failed;
    }
  };
  for (const std::uint32_t unit : cycle) {
    consider(level_.status_of_parts(unit).code());
    for (const std::uint32_t needed : directory.dependencies_of(unit)) {
      if (directory.unit(needed).rank != directory.unit(unit).rank) {
        consider(level_.units()[needed].outcome);
      }
    }
  }
  return outcome;
}

// The units of a cycle all become visible before any of them is announced.
void Streamer::resolve_cycle(std::span<const std::uint32_t> cycle, const Announcer& announcer) {
  const Code shared = outcome_of_cycle(cycle);
  for (const std::uint32_t unit : cycle) {
    UnitState& state = level_.units()[unit];
    if (shared == Code::ok && !level_.publish(unit)) {
      state.pages.outcome = Code::damaged;
    }
    const Code own = level_.status_of_parts(unit).code();
    const Code outcome = own == Code::ok || own == Code::loading ? shared : own;
    const bool is_new = std::exchange(state.outcome, outcome) != outcome;
    if (is_new && outcome != Code::ok && outcome != Code::loading) {
      announcer.unit_failed(level_, unit, level_.status_of(unit));
    }
  }
  for (const std::uint32_t unit : cycle) {
    if (level_.is_loaded(unit)) {
      announcer.resources_arrived(level_, unit);
    }
  }
  for (const std::uint32_t unit : cycle) {
    if (level_.is_loaded(unit)) {
      announcer.unit_arrived(level_, unit);
    }
  }
}

// A unit is as urgent as the most urgent one that waits for it. The list starts in order of rank.
void Streamer::order_by_urgency() {
  const std::span<UnitState> states = level_.units();
  const Directory& directory = level_.directory();
  const auto raise = [](UnitState& state, const UnitState& waiter) {
    state.distance = std::min(state.distance, waiter.distance);
    state.priority = std::max(state.priority, waiter.priority);
  };
  std::ranges::reverse(waiting_.items());
  for_each_cycle(waiting_.items(), directory, [&](std::span<const std::uint32_t> cycle) {
    UnitState most_urgent = states[cycle.front()];
    for (const std::uint32_t unit : cycle) {
      raise(most_urgent, states[unit]);
    }
    for (const std::uint32_t unit : cycle) {
      for (const std::uint32_t needed : directory.dependencies_of(unit)) {
        raise(states[needed], most_urgent);
      }
    }
  });
  sort_units(waiting_.items(), [&](std::uint32_t unit) {
    return std::tuple(-states[unit].priority, states[unit].distance, unit);
  });
}

void Streamer::request(RequestQueue& queue, bool must_fit) {
  for (const std::uint32_t unit : waiting_.items()) {
    if (!loader_.request(unit, queue, must_fit)) {
      return;
    }
  }
}

Status Streamer::first_failure() const {
  Status found = loader_.uploads.status.code() != Code::loading ? loader_.uploads.status : Status();
  for (const std::uint32_t unit : waiting_.items()) {
    const Status status = level_.status_of(unit);
    if (status.code() != Code::loading && (found.ok() || found.code() == Code::dependency_failed)) {
      found = status;
    }
  }
  return found;
}

Streamer::Bytes Streamer::bytes() const {
  const Directory& directory = level_.directory();
  Bytes bytes;
  const auto add = [&](const Part& part, double size) {
    bytes.total += size;
    bytes.done += part.outcome != Code::loading ? size : 0;
  };
  for (const std::uint32_t unit : needed_.items()) {
    for (const BlobRecord& page : directory.unit(unit).pages.of(directory.pages)) {
      add(level_.units()[unit].pages, page.memory_size);
    }
    for (const std::uint32_t name : directory.resources_of(unit)) {
      const std::uint32_t index = directory.owner_of(name);
      const ResourceRecord& record = directory.resources[index];
      const ResourceState& state = level_.resources()[index];
      if (record.is_streamed != 0 && record.home <= ResourceHome::gpu) {
        add(state.part, static_cast<double>(record.blob.memory_size) / state.users);
      }
    }
  }
  return bytes;
}

}  // namespace worldbake::detail
