#include "runtime-loader/world/level_place.hpp"

#include <algorithm>
#include <cassert>

#include "formats/file/memory_plan.hpp"

namespace worldbake::detail {

void LevelPlace::want(const LevelRecord* record, bool again) {
  if (record != wanted_ || again) {
    must_leave_ = tenant_.has_value();
  }
  switch_count_ = record == wanted_ ? switch_count_ : 0;
  wanted_ = record;
  status_ = {};
}

bool LevelPlace::switch_on_arrival(Id layer, bool is_on) {
  std::size_t index = 0;
  while (index < switch_count_ && switches_[index].layer != layer) {
    ++index;
  }
  if (index == switches_.size()) {
    return false;
  }
  switches_[index] = {layer, is_on};
  switch_count_ = std::max(switch_count_, index + 1);
  return true;
}

void LevelPlace::apply_switches() {
  const Directory& directory = tenant_->level.directory();
  for (const Switch& each : std::span(switches_).first(std::exchange(switch_count_, 0))) {
    for (std::size_t index = 0; index < directory.layers.size(); ++index) {
      const LayerRecord& layer = directory.layers[index];
      if (layer.is_switchable != 0 && id_of(layer.name.of(directory.text)) == each.layer) {
        tenant_->level.layers()[index] = each.is_on;
      }
    }
  }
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
    arrive(site, announcer);
  }
}

void LevelPlace::arrive(const Site& site, const Announcer& announcer) {
  assert(wanted_ != nullptr);  // A tenant that is not wanted must leave.
  PartLoader& parts = tenant_->streamer.loader();
  has_directory_ = tenant_->loader.status().ok();
  if (has_directory_) {
    site.context.loaders[static_cast<std::size_t>(wanted_->role)] = &parts;
  }
  const Status status = has_directory_ ? parts.uploads.status : tenant_->loader.status();
  if (status.code() == Code::loading || (status && parts.waits_for_lender())) {
    return;
  }
  status_ = status;
  is_ready_ = status.ok();
  must_leave_ = !is_ready_;
  if (!is_ready_) {
    return leave(site, announcer);
  }
  announcer.level_arriving(tenant_->level);
  apply_switches();
  announcer.level_arrived(tenant_->level);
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
  const std::uint64_t size = site.manifest.bytes_of(*wanted_);
  start_ = site.stack.mark(end);
  if (std::byte* memory = site.stack.allocate(size, end)) {
    tenant_.emplace(site, *wanted_, std::span(memory, static_cast<std::size_t>(size)));
  } else {
    status_ = Status(Code::out_of_memory, site.manifest.name_of(*wanted_));
  }
}

void LevelPlace::vacate(const Site& site) {
  if (std::exchange(has_directory_, false)) {
    tenant_->streamer.loader().give_back_all();
    site.context.loaders[static_cast<std::size_t>(tenant_->level.record().role)] = nullptr;
  }
  tenant_.reset();
  site.stack.reset(start_);
  must_leave_ = false;
}

void LevelPlace::request(RequestQueue& queue) {
  if (tenant_) {
    tenant_->loader.request(queue);
  }
}

void LevelPlace::request_uploads(const Site& site, bool must_fit) {
  if (has_directory_ && !must_leave_ && !tenant_->streamer.loader().uploads.status) {
    site.context.uploader->catch_up(tenant_->streamer.loader(), site.queue, must_fit);
  }
}

Status LevelPlace::status(const Manifest& manifest) const {
  const bool is_on_its_way = wanted_ != nullptr && !is_settled();
  return is_on_its_way ? Status(Code::loading, manifest.name_of(*wanted_)) : status_;
}

Streamer::Bytes LevelPlace::bytes(const Manifest& manifest, bool will_stream) const {
  if (wanted_ == nullptr || !status_) {
    return {};
  }
  const auto streamed = static_cast<double>(wanted_->streamed_bytes);
  const auto fixed = static_cast<double>(manifest.bytes_of(*wanted_)) - streamed;
  const bool is_here = tenant_ && !must_leave_;
  const UploadProgress uploads =
      is_here && has_directory_ ? tenant_->streamer.loader().uploads : UploadProgress();
  if (is_settled() && !tenant_->streamer.is_new()) {
    const Streamer::Bytes needed = tenant_->streamer.bytes();
    return {fixed + uploads.bytes_done + needed.done, fixed + uploads.bytes_total + needed.total};
  }
  const double done = is_here ? std::min(tenant_->loader.bytes_done(), fixed) : 0;
  const auto for_gpu = static_cast<double>(manifest.extras_of(*wanted_).gpu_bytes);
  return {done + uploads.bytes_done, fixed + for_gpu + (will_stream ? streamed : 0)};
}

}  // namespace worldbake::detail
