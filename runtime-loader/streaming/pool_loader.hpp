#pragma once

#include <cstdint>

#include "runtime-loader/level/loaded_level.hpp"
#include "runtime-loader/streaming/request_queue.hpp"

namespace worldbake::detail {

/// Brings the pages and resources of needed chunks into a level's pools, and gives their blocks
/// back. Blocks are taken before a read starts and kept until it has ended, cancelled or not.
class PoolLoader final : public Work {
 public:
  PoolLoader(Files& files, LoadedLevel& level) : files_(files), level_(level) {}

  void need(std::uint32_t chunk);

  /// Gives a chunk's blocks back as soon as no job is writing to them. The chunk must not be
  /// published.
  void release(std::uint32_t chunk);

  /// Requests what a needed chunk lacks, and returns false if the queue or a pool is full.
  /// `must_fit` says that no blocks are on their way back, so a part that does not fit fails.
  bool request(std::uint32_t chunk, RequestQueue& queue, bool must_fit);

  /// Lets what has failed for a needed chunk be requested again.
  void retry(std::uint32_t chunk);

  /// From now on nothing is wanted.
  void abandon() { is_abandoned_ = true; }

  /// Whether a part has arrived or failed since the last call.
  bool take_news();

  Code perform(std::uint32_t item, Decoder& decoder,
               const std::atomic<bool>& is_cancelled) override;
  void finish(std::uint32_t item, Code result) override;
  bool is_wanted(std::uint32_t item) const override;

 private:
  // The items are numbered with the chunks first, and the resources after them.
  std::uint32_t item_of_resource(std::uint32_t resource) const { return chunk_count() + resource; }
  std::uint32_t chunk_count() const { return level_.record().chunk_count; }
  Part& part_of(std::uint32_t item);

  bool request_item(std::uint32_t item, RequestQueue& queue, bool must_fit);
  bool take_blocks(std::uint32_t item);
  void give_back_blocks(std::uint32_t item);
  void drop_if_unwanted(std::uint32_t item);

  Files& files_;
  LoadedLevel& level_;
  bool is_abandoned_ = false;
  bool has_news_ = false;
};

}  // namespace worldbake::detail
