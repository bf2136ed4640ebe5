#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "baker/cache/cache.hpp"
#include "baker/context/options.hpp"
#include "baker/cooking/cookers.hpp"
#include "baker/input/folder/file_digests.hpp"
#include "baker/input/folder/observations.hpp"

namespace worldbake::baker {

/// Something that a bake did because no cache had it.
struct WorkDone {
  enum class Kind { parse, parse_editor_file, parse_table, cook, derive, build, restore };

  Kind kind = Kind::parse;
  std::string name;                  ///< A world path, a resource, `level:chunk` or a baked file.
  std::vector<std::string> files{};  ///< For a resource, these are the files that it was made from.

  auto operator<=>(const WorkDone&) const = default;  // NOLINT(*-use-nullptr)
};

/// What all the stages of a bake share. Any thread may use it.
class BakeContext {
 public:
  BakeContext(const SourceOptions& source, Cache& results, FileDigests& files,
              std::optional<Shard> part = {}, CookerLookup lookup = cooker_for)
      : workers(source.workers),
        scans_yaml(source.scans_yaml),
        profile(source.profile),
        base(source.base),
        cache(results),
        digests(files),
        shard(part),
        cookers(lookup) {}

  /// Whether the work for this key is this bake's to do. A shard does only its share.
  bool has_share_in(Digest key) const {
    return !shard || key.halves[0] % shard->count == shard->index;
  }

  void note(WorkDone work) {
    const std::scoped_lock lock(mutex_);
    work_done_.insert(std::move(work));
  }

  /// Call this only once the work has ended.
  const std::set<WorkDone>& work_done() const { return work_done_; }

  const Workers workers;
  const bool scans_yaml;
  const std::string profile;
  const std::string base;
  Cache& cache;
  FileDigests& digests;
  const std::optional<Shard> shard;
  const CookerLookup cookers;

 private:
  std::mutex mutex_;
  std::set<WorkDone> work_done_;
};

}  // namespace worldbake::baker
