#include "runtime-loader/streaming/request_queue.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

namespace worldbake::detail {

bool RequestQueue::holds(const Work& work) const {
  return std::ranges::find(requests_, &work, &Request::work) != requests_.end();
}

bool RequestQueue::holds_unwanted() const {
  return std::ranges::any_of(requests_, [](const Request& request) {
    return request.work != nullptr && !request.work->is_wanted(request.item);
  });
}

void RequestQueue::add(Work& work, std::uint32_t item) {
  Request& request = *std::ranges::find(requests_, nullptr, &Request::work);
  request.work = &work;
  request.item = item;
  request.result = Code::loading;
  request.is_cancelled.store(false, std::memory_order_relaxed);
  request.state.store(State::queued, std::memory_order_release);
  ++count_;
}

void RequestQueue::hand_back(Request& request, State from) {
  if (request.state == from && request.state.compare_exchange_strong(from, State::free)) {
    --count_;
    std::exchange(request.work, nullptr)->finish(request.item, request.result);
  }
}

void RequestQueue::collect() {
  for (std::size_t index = 0; count_ != 0 && index < requests_.size(); ++index) {
    hand_back(requests_[index], State::done);
  }
}

// This goes from the last request to the first. Otherwise a job that is looking for work meanwhile
// would find the least urgent one.
void RequestQueue::recall_queued() {
  for (std::size_t index = requests_.size(); count_ != 0 && index > 0; --index) {
    hand_back(requests_[index - 1], State::queued);
  }
}

void RequestQueue::recall_or_cancel(Request& request) {
  request.is_cancelled = true;
  hand_back(request, State::queued);
}

void RequestQueue::recall_unwanted() {
  for (Request& request : requests_) {
    if (request.work != nullptr && !request.work->is_wanted(request.item)) {
      recall_or_cancel(request);
    }
  }
}

std::size_t RequestQueue::queued_count() const {
  return static_cast<std::size_t>(std::ranges::count_if(
      requests_, [](const Request& request) { return request.state == State::queued; }));
}

void RequestQueue::dispatch() {
  std::size_t needed = jobs_ != nullptr && count_ != 0 ? queued_count() : 0;
  for (; needed > 0 && job_count_ < slots_.size(); --needed) {
    ++job_count_;
    jobs_->submit({run_job, this});
  }
}

void RequestQueue::withdraw(const Work& work) {
  for (Request& request : requests_) {
    while (request.work == &work) {
      recall_or_cancel(request);
      hand_back(request, State::done);
      if (request.work == &work) {
        pause();
      }
    }
  }
}

RequestQueue::DecoderSlot* RequestQueue::claim_slot() {
  const auto slot =
      std::ranges::find_if(slots_, [](DecoderSlot& each) { return !each.is_busy.exchange(true); });
  return slot != slots_.end() ? &*slot : nullptr;
}

bool RequestQueue::perform_one() {
  DecoderSlot* const slot = claim_slot();
  if (slot == nullptr) {
    return false;
  }
  auto* const request =
      std::find_if(requests_.data(), requests_.data() + requests_.size(), [](Request& each) {
        State from = State::queued;
        return each.state == from && each.state.compare_exchange_strong(from, State::running);
      });
  const bool has_work = request != requests_.data() + requests_.size();
  if (has_work) {
    request->result = request->work->perform(request->item, slot->decoder, request->is_cancelled);
    const bool goes_on = request->result == Code::loading && !request->is_cancelled;
    request->state = goes_on ? State::queued : State::done;
  }
  slot->is_busy = false;
  return has_work;
}

void RequestQueue::run_job(void* queue) {
  RequestQueue& self = *static_cast<RequestQueue*>(queue);
  if (self.perform_one() && self.queued_count() != 0) {
    self.jobs_->submit({run_job, queue});
  } else {
    --self.job_count_;  // After this line, the world may have been destroyed.
  }
}

bool RequestQueue::help() {
  bool has_worked = false;
  while (count_ != 0 && perform_one()) {
    has_worked = true;
  }
  return has_worked;
}

void RequestQueue::close() {
  for (Request& request : requests_) {
    recall_or_cancel(request);
  }
  while (job_count_ != 0) {
    pause();
  }
}

void RequestQueue::pause() {
  std::this_thread::sleep_for(std::chrono::microseconds(100));
}

}  // namespace worldbake::detail
