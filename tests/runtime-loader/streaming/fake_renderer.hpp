#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "worldbake/worldbake.hpp"

namespace worldbake::test {

/// An observer that keeps what is uploaded to it, and fails the test if the world breaks a promise
/// about the order of its calls. It must have been told of every going by the time that it ends.
class FakeRenderer final : public Observer {
 public:
  ~FakeRenderer();

  void on_chunk(const ChunkEvent& event) override;
  void on_resource(const ResourceEvent& event) override;
  Upload begin_upload(const Resource& resource) override;
  void upload_piece(const Resource& resource, const Piece& piece) override;
  void end_upload(const Resource& resource) override;
  void release(const Resource& resource) override;

  /// A resource's cooked bytes, from the world's buffer or from a finished upload.
  std::optional<std::string_view> bytes_of(const Resource& resource) const;

  bool has(Id resource) const { return resources_.contains(resource); }
  std::size_t upload_count() const { return uploads_.size(); }
  std::size_t bytes_held() const;

  /// Makes the events name these resources. Others are named `?`.
  void learn_names(const std::vector<std::string>& names);

  /// The events since the last call, as `+name`, `-name` and `!name:code`.
  std::vector<std::string> take_events() { return std::exchange(events_, {}); }

  /// Decides for each upload whether it is decoded into the renderer's own memory.
  std::function<bool()> names_memory = [] { return false; };
  std::function<void(const Resource&, const Piece&)> on_piece;
  std::size_t begun_count = 0;

 private:
  struct Held {
    std::string bytes;
    std::size_t filled = 0;
    bool is_finished = false;
  };

  void note(ChunkEvent::Kind kind, std::string_view name, const Status& status);

  std::map<std::uint64_t, Held> uploads_;
  std::set<Id> resources_;
  std::set<std::string> chunks_;
  std::map<Id, std::string> names_;
  std::vector<std::string> events_;
};

}  // namespace worldbake::test
