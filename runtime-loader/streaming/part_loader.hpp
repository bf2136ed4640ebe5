#pragma once

#include <atomic>
#include <cstdint>

#include "runtime-loader/level/loaded_level.hpp"
#include "runtime-loader/streaming/announcer.hpp"
#include "runtime-loader/streaming/loading_context.hpp"
#include "runtime-loader/streaming/request_queue.hpp"

namespace worldbake::detail {

/// How far the uploads have come that no streamed unit waits for. They are those that load with the
/// level, and all of them after the game has lost its device.
struct UploadProgress {
  Status status;
  double bytes_done = 0;  ///< This and the total count only what loads with the level.
  double bytes_total = 0;
};

/// Brings the pages and resources of a level's needed units into memory, and gives their blocks
/// back. Blocks are taken before a read starts, and are kept until it has ended, cancelled or not.
///
/// An *item* is what one request is for, which is a unit's pages or a resource's bytes.
class PartLoader final : public Work {
 public:
  PartLoader(LoadingContext& context, DemandRooms& rooms, LoadedLevel& level)
      : context_(context), rooms_(rooms), level_(level) {}

  LoadedLevel& level() const { return level_; }

  /// Notes that a resource for the GPU loads with the level. With no observer, it is done already.
  void expect_upload(std::uint32_t resource);

  void need(std::uint32_t unit);

  /// Gives a unit's blocks back as soon as no job is writing to them. The unit must not be
  /// published.
  void release(std::uint32_t unit, const Announcer& announcer);

  /// Takes the blocks for all the parts of a unit that load on demand, and returns false if any
  /// does not fit. Follow it with `need` or `unreserve`.
  bool reserve(std::uint32_t unit);
  void unreserve(std::uint32_t unit);

  /// Requests what a needed unit lacks, and returns false if the queue or the memory is full.
  /// `must_fit` says that no blocks are on their way back, so a part that does not fit fails.
  bool request(std::uint32_t unit, RequestQueue& queue, bool must_fit);
  bool request_resource(std::uint32_t resource, RequestQueue& queue, bool must_fit);

  /// Lets what has failed for a needed unit be requested again.
  void retry(std::uint32_t unit);
  void retry_uploads();

  /// From now on nothing is wanted.
  void abandon() { is_abandoned_ = true; }
  bool is_abandoned() const { return is_abandoned_; }

  /// Gives back all that the level has outside its own memory. No job may be working for it.
  void give_back_all();

  /// Whether the resident level is uploading again what this level may borrow from it. Nothing new
  /// is published until then.
  bool waits_for_lender() const;

  /// Whether a part has arrived or failed since the last call.
  bool take_news();

  Code perform(std::uint32_t item, Decoder& decoder,
               const std::atomic<bool>& is_cancelled) override;
  void finish(std::uint32_t item, Code result) override;
  bool is_wanted(std::uint32_t item) const override;

  UploadProgress uploads;

 private:
  // The items are numbered with the units first, and the resources after them.
  std::uint32_t unit_count() const { return static_cast<std::uint32_t>(level_.units().size()); }

  std::uint32_t item_of_resource(std::uint32_t resource) const {
    return unit_count() + level_.directory().owner_of(resource);
  }

  /// Calls `visit(item)` for a unit's pages and each of its resources, while that returns true.
  template <class Visit>
  bool all_items_of(std::uint32_t unit, Visit visit);

  Part& part_of(std::uint32_t item);
  bool is_on_demand(std::uint32_t item) const;
  bool is_for_gpu(std::uint32_t item) const;

  bool request_item(std::uint32_t item, RequestQueue& queue, bool must_fit);
  void set_outcome(std::uint32_t item, Code outcome);
  std::byte* take_block(std::uint32_t item, std::uint32_t size, std::uint64_t place);
  void give_back_block(std::uint32_t item, const void* block, std::uint32_t size,
                       std::uint64_t place);
  bool take_blocks(std::uint32_t item);
  bool take_resource_block(std::uint32_t item);
  void give_back_blocks(std::uint32_t item);
  void drop_if_unwanted(std::uint32_t item);

  LoadingContext& context_;
  DemandRooms& rooms_;
  LoadedLevel& level_;
  bool is_abandoned_ = false;
  bool has_news_ = false;
};

}  // namespace worldbake::detail
