#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "formats/saves/save_rules.hpp"
#include "runtime-loader/objects/travel/travel_room.hpp"

namespace worldbake::detail {

/// Copies families out of chunks and prefabs that are not loaded. One job fetches a batch of them,
/// and the game's thread then moves each into the room for travellers.
class Fetcher final : public Work {
 public:
  static constexpr std::size_t batch_size = 32;

  struct Order {
    Id object;  ///< The parked object that it is for. This is zero once it has been dealt with.
    Id root;    ///< That object's id in its chunk or prefab.
    std::uint32_t home = 0;
    /// This stays `loading` if the batch had no memory left for it.
    Code outcome = Code::loading;
    Draft draft{};
    FamilyCopy* copy = nullptr;  ///< This is set while its resources load.
  };

  Fetcher(WorldState& world, const SaveRules& rules, TravelRoom& room)
      : world_(world), rules_(rules), room_(room) {}

  [[nodiscard]] bool set_up(Stack& stack, const SceneExtras& extras);

  /// A batch is first filled, then fetched, and then dealt with. Only then can the next begin.
  bool is_idle() const { return count_ == 0; }
  bool can_add() const { return stage_ == Stage::filling && count_ < batch_size; }
  void add(Id object, Id root, std::uint32_t home) { orders_[count_++] = {object, root, home}; }
  void request();

  /// The orders of a batch that has been fetched, and otherwise none.
  std::span<Order> fetched() {
    return std::span(orders_).first(stage_ == Stage::fetched ? count_ : 0);
  }

  /// Why an order of the last batch failed.
  const Status& failure() const { return failure_; }

  /// Ends an order, and the batch with its last one.
  void finish_order(Order& order);

  /// Gives the batch up, and waits for its job.
  void cancel();

  /// These copy a family on this thread, into a draft that is good until the next such call.
  Code copy_loaded(PageList pages, Id root, Draft& draft) const;
  Status copy_from_file(std::uint32_t home, Id root, Draft& draft);

  /// Reads on this thread which parent an object was baked with.
  Result<Id> read_parent(std::uint32_t home, Id object);

  Code perform(std::uint32_t item, Decoder& decoder,
               const std::atomic<bool>& is_cancelled) override;
  void finish(std::uint32_t item, Code result) override;
  bool is_wanted(std::uint32_t /*item*/) const override { return true; }

 private:
  enum class Stage : std::uint8_t { filling, to_request, requested, fetched };

  template <class Use>
  void with_reader(std::uint32_t home, Use use);

  WorldState& world_;
  const SaveRules& rules_;
  TravelRoom& room_;
  std::span<std::byte> page_;  ///< The job has this and the next while the batch is requested.
  std::span<std::byte> batch_memory_;
  std::span<std::byte> own_memory_;
  std::array<Order, batch_size> orders_{};
  std::size_t count_ = 0;
  std::size_t finished_count_ = 0;
  Stage stage_ = Stage::filling;
  Status failure_;
};

/// The status for a family that no room can hold.
inline Status too_large_to_travel() {
  return Status(Code::travellers_full, "settings.traveller_size");
}

}  // namespace worldbake::detail
