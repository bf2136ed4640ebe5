#pragma once

#include <array>
#include <optional>

#include "runtime-loader/streaming/level_loader.hpp"

namespace worldbake::detail {

/// What the places of one world share.
struct Site {
  LoadingContext& context;
  const Manifest& manifest;
  Stack& stack;
  RequestQueue& queue;
  const LoadedLevel* resident = nullptr;
};

/// One of the three places where a level can be. It changes from one level to the next in steps:
/// the old level is hidden, its jobs end, its memory is freed, and only then does the new level
/// start to load.
class LevelPlace {
 public:
  /// Sets the level that should be here, or null for none. With `again`, the level is loaded afresh
  /// even if it is here already.
  void want(const LevelRecord* record, bool again);

  /// Remembers a layer's switch for the wanted level, which has not arrived. It returns false if it
  /// holds too many.
  [[nodiscard]] bool switch_on_arrival(Id layer, bool is_on);

  /// Goes as far toward the wanted level as it can without waiting.
  void advance(const Site& site, const Announcer& announcer);

  /// Requests what the level needs before it can be shown.
  void request(RequestQueue& queue);

  /// Requests the uploads that no streamed unit waits for.
  void request_uploads(const Site& site, bool must_fit);

  /// Whether what is wanted is here, or has failed.
  bool is_settled() const { return !must_leave_ && (is_ready_ || wanted_ == nullptr || !status_); }

  bool has_failed() const { return !status_; }

  /// Gives up on the wanted level if `status` is a failure. The place must be empty.
  void fail_with(const Status& status) {
    if (wanted_ != nullptr && status.code() != Code::loading) {
      status_ = status;
    }
  }

  const LevelRecord* wanted() const { return wanted_; }

  /// The status of the wanted level, which is success, `loading`, or the reason why it failed.
  Status status(const Manifest& manifest) const;

  /// Returns null unless a level is loaded and visible.
  LoadedLevel* level() { return is_ready_ ? &tenant_->level : nullptr; }
  const LoadedLevel* level() const { return is_ready_ ? &tenant_->level : nullptr; }
  Streamer* streamer() { return is_ready_ ? &tenant_->streamer : nullptr; }
  const Streamer* streamer() const { return is_ready_ ? &tenant_->streamer : nullptr; }

  /// The bytes of the wanted level. While the level loads, `will_stream` says that its memory for
  /// streaming is to be filled next.
  Streamer::Bytes bytes(const Manifest& manifest, bool will_stream) const;

 private:
  struct Tenant {
    Tenant(const Site& site, const LevelRecord& record, std::span<std::byte> memory)
        : level(site.manifest, record, site.manifest.extras_of(record), site.resident),
          streamer(site.context, site.context.on_demand, level),
          loader(site.context.files, memory, level, streamer) {}

    LoadedLevel level;
    Streamer streamer;
    LevelLoader loader;
  };

  struct Switch {
    Id layer;
    bool is_on = false;
  };

  void apply_switches();
  void arrive(const Site& site, const Announcer& announcer);
  void leave(const Site& site, const Announcer& announcer);
  void start(const Site& site);
  void vacate(const Site& site);

  const LevelRecord* wanted_ = nullptr;
  Status status_;
  std::optional<Tenant> tenant_;
  std::array<Switch, 64> switches_{};
  std::size_t switch_count_ = 0;
  Stack::Marker start_;
  bool has_directory_ = false;  ///< The LevelLoader has succeeded, and only uploads may be left.
  bool is_ready_ = false;
  bool must_leave_ = false;
};

}  // namespace worldbake::detail
