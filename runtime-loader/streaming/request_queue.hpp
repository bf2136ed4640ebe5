#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/file/memory_plan.hpp"
#include "runtime-loader/decoding/decoder.hpp"
#include "worldbake/jobs.hpp"

namespace worldbake::detail {

/// Something that has numbered items for jobs to load.
class Work {
 public:
  /// Loads an item. This runs on any thread, and may touch only memory that was set aside for the
  /// item. It returns `Code::loading` if it stops part way, which it should do once `is_cancelled`
  /// is set. If it stops part way without being cancelled, it is called again.
  virtual Code perform(std::uint32_t item, Decoder& decoder,
                       const std::atomic<bool>& is_cancelled) = 0;

  /// Is called on the game's thread when the item has left the queue. The result is `Code::loading`
  /// if the item is unfinished.
  virtual void finish(std::uint32_t item, Code result) = 0;

  virtual bool is_wanted(std::uint32_t item) const = 0;

 protected:
  ~Work() = default;
};

/// All that the game's thread shares with jobs. The methods are for the game's thread, and none but
/// `help` and `close` waits or locks, so streaming cannot stall a frame.
///
/// Jobs take the first queued request. Each update recalls the queued requests, and adds them again
/// in order. So a job always starts on what is most urgent now, whenever the job was submitted.
class RequestQueue {
 public:
  /// A decoder, for one job at a time.
  struct DecoderSlot {
    Decoder decoder;
    std::atomic<bool> is_busy = false;
  };

  void set_up(std::span<DecoderSlot> slots) { slots_ = slots; }

  /// Until the queue has somewhere to send jobs, nothing is loaded except by `help`.
  void send_to(Jobs* jobs) { jobs_ = jobs; }

  bool is_empty() const { return count_ == 0; }
  bool is_full() const { return count_ == requests_.size(); }
  bool holds(const Work& work) const;

  /// Whether a job still has the blocks of something that is no longer wanted.
  bool holds_unwanted() const;

  /// The queue must not be full.
  void add(Work& work, std::uint32_t item);

  /// Hands back the requests that are done.
  void collect();

  /// Hands back the requests that no job has started.
  void recall_queued();

  /// Recalls or cancels the requests that are no longer wanted.
  void recall_unwanted();

  /// Submits jobs for what is queued.
  void dispatch();

  /// Does the queued work on this thread. It returns false if there was no work, or no decoder was
  /// free.
  bool help();

  /// Cancels the requests of one work, and waits until it has them all back.
  void withdraw(const Work& work);

  /// Calls `use(Decoder&)` on this thread, as soon as no job has that decoder.
  template <class Use>
  void with_decoder(Use use) {
    DecoderSlot* slot = nullptr;
    while ((slot = claim_slot()) == nullptr) {
      pause();
    }
    use(slot->decoder);
    slot->is_busy = false;
  }

  /// Cancels everything, and waits until no job is left.
  void close();

  /// Waits a moment, to let running jobs get on.
  static void pause();

 private:
  enum class State : std::uint8_t { free, queued, running, done };

  struct Request {
    Work* work = nullptr;
    std::uint32_t item = 0;
    Code result = Code::ok;
    std::atomic<State> state = State::free;
    std::atomic<bool> is_cancelled = false;
  };

  void hand_back(Request& request, State from);
  void recall_or_cancel(Request& request);
  std::size_t queued_count() const;
  DecoderSlot* claim_slot();
  bool perform_one();
  static void run_job(void* queue);

  Jobs* jobs_ = nullptr;
  std::span<DecoderSlot> slots_;
  std::array<Request, plan::most_requests> requests_;
  std::size_t count_ = 0;
  /// How many jobs have been submitted and have not yet ended.
  std::atomic<std::size_t> job_count_ = 0;
};

}  // namespace worldbake::detail
