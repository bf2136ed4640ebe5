#include "runtime-loader/world/level_place.hpp"

#include <algorithm>

#include "formats/file/memory_plan.hpp"

namespace worldbake::detail {

void LevelPlace::want(const LevelRecord* record, bool again) {
  if (record != wanted_ || again) {
    must_leave_ = tenant_.has_value();
  }
  wanted_ = record;
  status_ = {};
}

void LevelPlace::advance(const Site& site, const Announcer& announcer) {
  if (must_leave_) {
    leave(site, announcer);
  }
  if (!tenant_ && wanted_ != nullptr && status_) {
    start(site);
  }
  if (is_ready_) {
    announcer.catch_up(tenant_->level);
  } else if (tenant_ && !must_leave_ && tenant_->loader.has_finished()) {
    status_ = tenant_->loader.status();
    is_ready_ = status_.ok();
    is_ready_ ? announcer.level_arrived(tenant_->level) : vacate(site);
  }
}

void LevelPlace::leave(const Site& site, const Announcer& announcer) {
  if (is_ready_) {
    announcer.level_leaving(tenant_->level);
    is_ready_ = false;
  }
  tenant_->loader.abandon();
  tenant_->streamer.loader().abandon();
  site.queue.recall_unwanted();
  if (!site.queue.holds(tenant_->loader) && !site.queue.holds(tenant_->streamer.loader())) {
    vacate(site);
  }
}

void LevelPlace::start(const Site& site) {
  const auto end = wanted_->role == LevelRole::airlock ? Stack::End::high : Stack::End::low;
  const std::uint64_t size = plan::level_bytes(*wanted_);
  start_ = site.stack.mark(end);
  if (std::byte* memory = site.stack.allocate(size, end)) {
    tenant_.emplace(site, *wanted_, std::span(memory, static_cast<std::size_t>(size)));
  } else {
    status_ = Status(Code::out_of_memory, site.manifest.name_of(*wanted_));
  }
}

void LevelPlace::vacate(const Site& site) {
  tenant_.reset();
  site.stack.reset(start_);
  must_leave_ = false;
}

void LevelPlace::request(RequestQueue& queue) {
  if (tenant_) {
    tenant_->loader.request(queue);
  }
}

Status LevelPlace::status(const Manifest& manifest) const {
  const bool is_on_its_way = wanted_ != nullptr && !is_settled();
  return is_on_its_way ? Status(Code::loading, manifest.name_of(*wanted_)) : status_;
}

Streamer::Bytes LevelPlace::bytes(bool will_stream) const {
  if (wanted_ == nullptr || !status_) {
    return {};
  }
  const auto pools = static_cast<double>(wanted_->streamed_bytes);
  const auto fixed = static_cast<double>(plan::level_bytes(*wanted_)) - pools;
  if (is_settled() && !tenant_->streamer.is_new()) {
    const Streamer::Bytes streamed = tenant_->streamer.bytes();
    return {fixed + streamed.done, fixed + streamed.total};
  }
  const double done = tenant_ && !must_leave_ ? tenant_->loader.bytes_done() : 0;
  return {std::min(done, fixed), fixed + (will_stream ? pools : 0)};
}

}  // namespace worldbake::detail
