#include "tests/runtime-loader/streaming/session.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "runtime-loader/world/world_state.hpp"

namespace worldbake::test {

bool HeldJobs::run_one() {
  if (waiting_.empty()) {
    return false;
  }
  const Job job = waiting_.front();
  waiting_.pop_front();
  job.run();
  return true;
}

void HeldJobs::run_all() {
  while (run_one()) {
  }
}

Code WatchedFiles::read(std::string_view name, std::uint64_t offset, std::span<std::byte> target) {
  {
    const std::scoped_lock lock(mutex_);
    reads_.emplace_back(name);
  }
  if (const auto hook = during_read) {
    hook(name);
  }
  return files_.read(name, offset, target);
}

Names WatchedFiles::take_reads() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(reads_, {});
}

Session::Session(TestWorld& sources, Threads threads, std::string_view level,
                 unsigned parallel_jobs)
    : files(sources.files()) {
  open(sources, {threads == Threads::held ? &jobs : nullptr, parallel_jobs}, level);
}

Session::Session(TestWorld& sources, const OpenOptions& options, std::string_view level)
    : files(sources.files()) {
  open(sources, options, level);
}

Session::Session(TestWorld& sources, Observer& observer, Threads threads, std::string_view level,
                 unsigned parallel_jobs)
    : files(sources.files()) {
  open(sources, {threads == Threads::held ? &jobs : nullptr, parallel_jobs, &observer}, level);
}

Session::~Session() {
  jobs.run_all();
}

void Session::open(TestWorld& sources, const OpenOptions& options, std::string_view level) {
  sources.bake();
  buffer_.resize(*required_bytes(files, options));
  Result<World> opened = World::open(files, buffer_, options);
  require(opened.status());
  world_ = std::move(*opened);
  if (!level.empty()) {
    require(world_->load_level(level, *this));
  }
  jobs.run_all();
  take_events();
  files.take_reads();
}

void Session::operator()(const ChunkEvent& event) {
  const std::string_view name = event.chunk.name();
  events_.push_back(
      event.kind == ChunkEvent::Kind::failed
          ? fmt::format("!{}:{}", name, event.status.name())
          : fmt::format("{}{}", event.kind == ChunkEvent::Kind::loaded ? '+' : '-', name));
  if (on_event) {
    on_event(event);
  }
}

Names Session::update() {
  world_->update(*this);
  return take_events();
}

Names Session::settle() {
  static_cast<void>(world_->settle(*this));
  return take_events();
}

Names Session::move_to(double x, double z) {
  if (world_->set_source(0, {x, 0, z}) != Code::ok) {
    throw std::logic_error("the source was refused");
  }
  return update();
}

Names Session::loaded(std::string_view level_name) const {
  Names names;
  const Level all = level(level_name);
  for (std::size_t index = 0; index < all.chunk_count(); ++index) {
    if (all.chunk_at(index).is_loaded()) {
      names.emplace_back(all.chunk_at(index).name());
    }
  }
  return names;
}

std::string Session::file_of(std::string_view chunk, std::string_view level_name) const {
  const auto* level = detail::WorldState::of(*world_).ask_levels(
      [&](const detail::LoadedLevel& each) { return each.name() == level_name ? &each : nullptr; });
  const detail::Directory& directory = level->directory();
  const std::uint64_t key = directory.chunks[directory.find_chunk(chunk)].key;
  return std::string(detail::FileName(detail::FileKind::chunk, key).view());
}

std::size_t Session::size_of(std::size_t chunk) const {
  const detail::Directory& directory =
      detail::WorldState::of(*world_).place(detail::LevelRole::ordinary).level()->directory();
  return static_cast<std::size_t>(directory.memory_bytes(directory.chunks[chunk]));
}

std::string row_of_objects(int count, const std::function<std::string(int)>& extra) {
  std::string text = "objects:\n";
  for (int index = 0; index < count; ++index) {
    text += fmt::format("  - {{id: t{}, type: T, position: [{}, 0, 5], {}}}\n", index,
                        10 * index + 5, extra ? extra(index) : "");
  }
  return text;
}

}  // namespace worldbake::test
