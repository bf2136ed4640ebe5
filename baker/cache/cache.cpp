#include "baker/cache/cache.hpp"

#include <algorithm>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/cache/local_store.hpp"
#include "baker/cache/remote_store.hpp"

namespace worldbake::baker {
namespace {

/// The checksum that follows an entry's payload. It covers the key too, so that an entry which is
/// stored under another entry's name is refused.
std::string seal_for(Digest key, std::string_view payload) {
  return pack(digest_for("seal", key, digest_of(payload)));
}

bool is_sealed(Digest key, std::string_view entry) {
  return entry.size() >= sizeof(Digest) &&
         entry.ends_with(seal_for(key, entry.substr(0, entry.size() - sizeof(Digest))));
}

}  // namespace

Cache::Cache(const CacheOptions& options, const std::filesystem::path& folder, bool may_write)
    : tool_(tool_identity()), may_write_(may_write) {
  if (options.is_on) {
    local_ =
        std::make_unique<LocalStore>(options.folder.value_or(folder.string()), options.most_bytes);
  }
  if (options.remote) {
    remote_ = std::make_unique<RemoteStore>(*options.remote);
  }
}

Cache::~Cache() = default;

std::optional<std::string> Cache::get(Digest key, Reach reach) {
  RemoteStore* remote = reach == Reach::shared ? remote_.get() : nullptr;
  std::optional<std::string> entry = local_ ? local_->get(key) : std::nullopt;
  if (entry && is_sealed(key, *entry)) {
    if (may_write_) {
      local_->mark_as_used(key);
    }
    if (remote != nullptr && shares_finds_) {
      remote->put(key, *entry);
    }
  } else {
    entry = remote != nullptr ? remote->get(key) : std::nullopt;
    if (!entry || !is_sealed(key, *entry)) {
      damaged_remotely_ += entry ? 1 : 0;
      return std::nullopt;
    }
    if (local_ && may_write_) {
      local_->put(key, *entry);
    }
  }
  entry->resize(entry->size() - sizeof(Digest));
  return entry;
}

void Cache::put(Digest key, std::string_view payload, Reach reach) {
  if (!is_on() || !may_write_) {
    return;
  }
  std::string entry;
  entry.reserve(payload.size() + sizeof(Digest));
  entry.append(payload).append(seal_for(key, payload));
  if (local_) {
    local_->put(key, entry);
  }
  if (remote_ && reach == Reach::shared) {
    remote_->put(key, std::move(entry));
  }
}

std::optional<std::string> Cache::recall_bytes(Digest key) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = earlier_.find(key); found != earlier_.end()) {
    memos_.insert(earlier_.extract(found));
  }
  const auto found = memos_.find(key);
  return found != memos_.end() ? std::optional(found->second) : std::nullopt;
}

Workers Cache::for_fetching(const Workers& workers) const {
  return {std::max(workers.threads, remote_ ? RemoteStore::requests_at_once : 1), workers.progress};
}

bool Cache::flush() {
  if (remote_) {
    remote_->flush();
  }
  return !remote_ || !remote_->has_missed_writes();
}

std::optional<RemoteCounts> Cache::remote_counts() const {
  return remote_ ? std::optional(remote_->counts()) : std::nullopt;
}

std::vector<std::string> Cache::finish() {
  flush();
  std::vector<std::string> warnings = remote_ ? remote_->failures() : std::vector<std::string>();
  if (damaged_remotely_ != 0) {
    warnings.push_back("the remote cache gave " + counted(damaged_remotely_, "damaged answer") +
                       ", so that work was done here");
  }
  if (local_ && may_write_) {
    local_->trim();
    if (const std::optional<std::string> failure = local_->failure()) {
      warnings.push_back("the cache was not updated: " + *failure);
    }
  }
  return warnings;
}

}  // namespace worldbake::baker
