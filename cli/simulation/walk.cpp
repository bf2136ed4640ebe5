#include "cli/simulation/walk.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "worldbake/world.hpp"

namespace worldbake::cli {
namespace {

/// Plays a game, its worker thread and its disk, all on one thread. A read runs the frames that
/// would pass while it waits. To the loader, that is the same as if the frames ran on another
/// thread. It is an observer too, because a game with none does not read what is for the GPU.
class Walker final : Files, Jobs, Observer {
 public:
  Walker(BakedFolder& folder, const BakedLevel& level, const Route& route,
         const WalkOptions& options)
      : reader_(folder.reader()), level_(level), route_(route), options_(options) {}

  Walker(const Walker&) = delete;
  Walker& operator=(const Walker&) = delete;

  ~Walker() {
    is_timed_ = false;
    while (run_a_job()) {
    }
    world_.reset();
  }

  Walk run() {
    start();
    is_timed_ = true;
    while (is_walking() || !world_->progress().is_done) {
      const bool is_frame_due = !is_walking() && disk_time_ > frame_time() + 1 / frame_rate;
      if (is_frame_due || !run_a_job()) {
        run_a_frame();
      }
    }
    const Level level = *world_->level(level_.name);
    for (std::size_t index = 0; index < level.chunk_count(); ++index) {
      if (level.chunk_at(index).is_loaded()) {
        walk_.loaded.emplace_back(level.chunk_at(index).name());
      }
    }
    walk_.pools = level.pool_memory();
    return std::move(walk_);
  }

 private:
  double frame_time() const { return frame_ / frame_rate; }
  bool is_walking() const { return frame_time() < route_.duration(); }

  void start() {
    buffer_ = reader_.world_buffer();
    Result<World> opened = World::open(*this, buffer_.bytes(), {.jobs = this, .observer = this});
    reader_.require(opened.status());
    world_.emplace(std::move(*opened));
    reader_.require(world_->load_level(level_.name));
    for (const detail::LayerRecord& layer : level_.directory.layers) {
      if (options_.all_layers && layer.is_switchable != 0) {
        reader_.require(world_->set_layer(layer.name.of(level_.directory.text), true));
      }
    }
    move_source();
    static_cast<void>(world_->settle([&](const ChunkEvent& event) { note(event); }));
  }

  void move_source() {
    const detail::Point point = route_.at(frame_time());
    world_->set_source(0, {point[0], point[1], point[2]});
  }

  // Once the walk has ended, the frames in which nothing can happen are skipped.
  void run_a_frame() {
    frame_ = std::max(frame_ + 1, is_walking() ? 0 : std::ceil(disk_time_ * frame_rate));
    move_source();
    world_->update([&](const ChunkEvent& event) { note(event); });
    if (!options_.watched.empty() && !world_->progress().is_done) {
      const Level level = *world_->level(level_.name);
      for (const std::string& name : options_.watched) {
        if (const Result<Chunk> chunk = level.chunk(name);
            chunk && chunk->status().code() == Code::loading) {
          walk_.wanted.insert(name);
        }
      }
    }
  }

  bool run_a_job() {
    if (jobs_.empty()) {
      return false;
    }
    const Job job = jobs_.front();
    jobs_.pop_front();
    job.run();
    return true;
  }

  void note(const ChunkEvent& event) {
    if (event.chunk.level_name() != level_.name) {
      return;
    }
    std::string name(event.chunk.name());
    if (event.kind == ChunkEvent::Kind::failed) {
      walk_.failures.push_back({std::move(name), event.status});
    } else {
      walk_.events.push_back(
          {frame_time(), event.kind == ChunkEvent::Kind::loaded, std::move(name)});
    }
  }

  void submit(Job job) override {
    disk_time_ = std::max(disk_time_, frame_time());
    jobs_.push_back(job);
  }

  Code read(std::string_view name, std::uint64_t offset, std::span<std::byte> target) override {
    if (is_timed_) {
      walk_.bytes_read += target.size();
      disk_time_ += static_cast<double>(target.size()) / static_cast<double>(options_.read_rate);
      while (is_walking() && (frame_ + 1) / frame_rate < disk_time_) {
        run_a_frame();
      }
    }
    return reader_.read(name, offset, target);
  }

  FileReader& reader_;
  const BakedLevel& level_;
  const Route& route_;
  const WalkOptions& options_;
  Walk walk_;
  std::deque<Job> jobs_;
  double frame_ = 0;
  double disk_time_ = 0;  ///< When the last read ends.
  bool is_timed_ = false;
  Buffer buffer_;
  std::optional<World> world_;
};

}  // namespace

Walk walk(BakedFolder& folder, const BakedLevel& level, const Route& route,
          const WalkOptions& options) {
  return Walker(folder, level, route, options).run();
}

}  // namespace worldbake::cli
