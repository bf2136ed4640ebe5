#include "runtime-loader/streaming/streamer.hpp"

#include <algorithm>
#include <utility>

namespace worldbake::detail {
namespace {

/// Calls `visit` with each run of chunks that have one rank, which is one cycle of hard refs.
template <class Visit>
void for_each_cycle(std::span<const std::uint32_t> chunks, const Directory& directory,
                    Visit visit) {
  while (!chunks.empty()) {
    std::size_t size = 1;
    while (size < chunks.size() &&
           directory.chunks[chunks[size]].rank == directory.chunks[chunks[0]].rank) {
      ++size;
    }
    visit(chunks.first(size));
    chunks = chunks.subspan(size);
  }
}

void put_dependencies_first(std::span<std::uint32_t> chunks, const Directory& directory) {
  std::ranges::sort(chunks, {}, [&](std::uint32_t chunk) {
    return std::pair(directory.chunks[chunk].rank, chunk);
  });
}

}  // namespace

bool Streamer::set_up(Stack& stack) {
  const std::size_t count = level_.chunks().size();
  return needed_.set_up(stack, count) && marked_.set_up(stack, count) &&
         waiting_.set_up(stack, count);
}

void Streamer::update(std::span<const Source> sources, RequestQueue& queue,
                      const Announcer& announcer) {
  bool has_changed = loader_.take_news();
  if (std::exchange(is_stale_, false)) {
    follow(sources, announcer);
    queue.recall_unwanted();
    has_changed = true;
  }
  if (std::exchange(wants_retry_, false)) {
    for (const std::uint32_t chunk : waiting_.items()) {
      loader_.retry(chunk);
    }
    has_changed = true;
  }
  if (has_changed) {
    publish_ready(announcer);
    order_by_urgency();
  }
}

void Streamer::follow(std::span<const Source> sources, const Announcer& announcer) {
  const std::span<ChunkState> states = level_.chunks();
  mark_needed_chunks(level_, sources, marked_);
  needed_.remove_if([&](std::uint32_t chunk) { return states[chunk].is_marked; });
  waiting_.remove_if([&](std::uint32_t chunk) { return !states[chunk].is_marked; });

  // Arriving chunks claim their resources first, so that a resource which they share with a leaving
  // chunk stays loaded.
  for (const std::uint32_t chunk : marked_.items()) {
    states[chunk].is_marked = false;
    if (!states[chunk].is_needed) {
      loader_.need(chunk);
      states[chunk].outcome = Code::loading;
      waiting_.add(chunk);
    }
  }

  // All the leaving chunks are announced before any is removed, so that hard refs among them
  // resolve until the end.
  const std::span<std::uint32_t> leavers = needed_.items();
  put_dependencies_first(leavers, level_.directory());
  std::ranges::reverse(leavers);
  for (const std::uint32_t chunk : leavers) {
    if (level_.is_loaded(chunk)) {
      announcer.chunk_leaving(level_, chunk);
    }
  }
  for (const std::uint32_t chunk : leavers) {
    level_.withdraw(chunk);
    loader_.release(chunk);
  }
  std::swap(needed_, marked_);
}

void Streamer::publish_ready(const Announcer& announcer) {
  put_dependencies_first(waiting_.items(), level_.directory());
  for_each_cycle(waiting_.items(), level_.directory(),
                 [&](std::span<const std::uint32_t> cycle) { resolve_cycle(cycle, announcer); });
  waiting_.remove_if([&](std::uint32_t chunk) { return level_.is_loaded(chunk); });
  loading_count_ = static_cast<std::size_t>(
      std::ranges::count(waiting_.items(), Code::loading,
                         [&](std::uint32_t chunk) { return level_.chunks()[chunk].outcome; }));
}

/// The result is `ok`, `loading` or `dependency_failed`.
Code Streamer::outcome_of_cycle(std::span<const std::uint32_t> cycle) const {
  const Directory& directory = level_.directory();
  Code outcome = Code::ok;
  const auto consider = [&](Code code) {
    if (code != Code::ok && outcome != Code::dependency_failed) {
      outcome = code == Code::loading ? Code::loading : Code::dependency_failed;
    }
  };
  for (const std::uint32_t chunk : cycle) {
    consider(level_.status_of_parts(chunk).code());
    for (const std::uint32_t needed : directory.dependencies_of(chunk)) {
      if (directory.chunks[needed].rank != directory.chunks[chunk].rank) {
        consider(level_.chunks()[needed].outcome);
      }
    }
  }
  return outcome;
}

// The chunks of a cycle all become visible before any of them is announced.
void Streamer::resolve_cycle(std::span<const std::uint32_t> cycle, const Announcer& announcer) {
  const Code shared = outcome_of_cycle(cycle);
  for (const std::uint32_t chunk : cycle) {
    ChunkState& state = level_.chunks()[chunk];
    if (shared == Code::ok && !level_.publish(chunk)) {
      state.pages.outcome = Code::damaged;
    }
    const Code own = level_.status_of_parts(chunk).code();
    const Code outcome = own == Code::ok || own == Code::loading ? shared : own;
    const bool is_new = std::exchange(state.outcome, outcome) != outcome;
    if (is_new && outcome != Code::ok && outcome != Code::loading) {
      announcer.chunk_failed(level_, chunk);
    }
  }
  for (const std::uint32_t chunk : cycle) {
    if (level_.is_loaded(chunk)) {
      announcer.chunk_arrived(level_, chunk);
    }
  }
}

// A chunk is as urgent as the nearest one that waits for it. The list starts in order of rank.
void Streamer::order_by_urgency() {
  const std::span<ChunkState> states = level_.chunks();
  const Directory& directory = level_.directory();
  std::ranges::reverse(waiting_.items());
  for_each_cycle(waiting_.items(), directory, [&](std::span<const std::uint32_t> cycle) {
    float distance = states[cycle.front()].distance;
    for (const std::uint32_t chunk : cycle) {
      distance = std::min(distance, states[chunk].distance);
    }
    for (const std::uint32_t chunk : cycle) {
      for (const std::uint32_t needed : directory.dependencies_of(chunk)) {
        states[needed].distance = std::min(states[needed].distance, distance);
      }
    }
  });
  std::ranges::sort(waiting_.items(), {},
                    [&](std::uint32_t chunk) { return std::pair(states[chunk].distance, chunk); });
}

void Streamer::request(RequestQueue& queue, bool must_fit) {
  for (const std::uint32_t chunk : waiting_.items()) {
    if (!loader_.request(chunk, queue, must_fit)) {
      return;
    }
  }
}

Status Streamer::first_failure() const {
  Status found;
  for (const std::uint32_t chunk : waiting_.items()) {
    const Status status = level_.status_of(chunk);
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
  for (const std::uint32_t chunk : needed_.items()) {
    for (const BlobRecord& page : directory.chunks[chunk].pages.of(directory.pages)) {
      add(level_.chunks()[chunk].pages, page.memory_size);
    }
    for (const std::uint32_t index : directory.resources_of(chunk)) {
      const ResourceRecord& record = directory.resources[index];
      const ResourceState& state = level_.resources()[index];
      if (record.is_streamed != 0) {
        add(state.part, static_cast<double>(record.blob.memory_size) / state.users);
      }
    }
  }
  return bytes;
}

}  // namespace worldbake::detail
