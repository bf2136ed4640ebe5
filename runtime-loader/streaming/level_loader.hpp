#pragma once

#include <atomic>
#include <cstdint>

#include "runtime-loader/streaming/request_queue.hpp"
#include "runtime-loader/streaming/streamer.hpp"

namespace worldbake::detail {

/// Loads a level's directory and all that is not streamed or for the GPU, a little in each job,
/// into memory that is set aside for it. Until it has finished, only the jobs may touch the level
/// and the streamer.
class LevelLoader final : public Work {
 public:
  LevelLoader(Files& files, std::span<std::byte> memory, LoadedLevel& level, Streamer& streamer)
      : files_(files), stack_(memory), level_(level), streamer_(streamer) {}

  /// This does nothing if the loader has finished, or is in the queue already.
  void request(RequestQueue& queue);

  void abandon() { is_abandoned_ = true; }
  bool has_finished() const { return has_finished_; }

  /// The status with which the loader finished.
  const Status& status() const { return status_; }

  double bytes_done() const { return bytes_done_.load(std::memory_order_relaxed); }

  Code perform(std::uint32_t item, Decoder& decoder,
               const std::atomic<bool>& is_cancelled) override;
  void finish(std::uint32_t item, Code result) override;
  bool is_wanted(std::uint32_t /*item*/) const override { return !is_abandoned_; }

 private:
  BakedFile level_file() const { return {files_, {FileKind::level, level_.record().file}}; }
  Status no_room() const { return level_file().status(Code::damaged); }

  std::size_t step_count() const;
  Status take_step(std::size_t step, Decoder& decoder, const std::atomic<bool>& is_cancelled);
  Status load_directory(Decoder& decoder);
  Status load_resource(std::uint32_t resource, Decoder& decoder,
                       const std::atomic<bool>& is_cancelled);
  Status load_pages(const ChunkRecord& chunk, const BakedFile& file, Decoder& decoder,
                    const std::atomic<bool>& is_cancelled);

  Files& files_;
  Stack stack_;
  LoadedLevel& level_;
  Streamer& streamer_;
  std::size_t next_step_ = 0;
  Status status_;
  std::atomic<float> bytes_done_ = 0;
  bool is_requested_ = false;
  bool is_abandoned_ = false;
  bool has_finished_ = false;
};

}  // namespace worldbake::detail
