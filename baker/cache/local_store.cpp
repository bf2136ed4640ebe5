#include "baker/cache/local_store.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "baker/base/support/packing.hpp"
#include "baker/base/system/files.hpp"
#include "baker/base/system/system.hpp"

namespace worldbake::baker {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::size_t key_digits = 32;

// Backup programs know this tag, and leave its folder out.
constexpr std::string_view cache_tag = "Signature: 8a477f597d28d172789f06886806bc55\n";

/// Whether this is the name of an entry, or of one that a killed bake left half written.
bool is_entry(const std::string& name) {
  const std::size_t digits = std::min(name.find_first_not_of("0123456789abcdef"), name.size());
  return digits == key_digits && (digits == name.size() || name.ends_with(".tmp"));
}

// The cache lies among the sources, where anyone may have committed a link, so no link is followed.
void keep_out_of_git(const fs::path& folder) {
  for (const auto& [name, text] : {std::pair(".gitignore", "*\n"sv), {"CACHEDIR.TAG", cache_tag}}) {
    if (!file_holds(folder / name, text)) {
      rename_over(folder / name, text);
    }
  }
}

}  // namespace

LocalStore::LocalStore(const fs::path& folder, std::uint64_t most_bytes)
    : folder_(folder), entries_(folder / "worldbake-entries"), most_bytes_(most_bytes) {}

fs::path LocalStore::path_of(Digest key) const {
  const std::string name = key.text();
  return entries_ / name.substr(0, 1) / name;
}

std::optional<std::string> LocalStore::get(Digest key) const {
  return read_file(path_of(key));
}

void LocalStore::mark_as_used(Digest key) const {
  std::error_code ignored;
  fs::last_write_time(path_of(key), fs::file_time_type::clock::now(), ignored);
}

template <class Write>
void LocalStore::attempt(Write write) {
  try {
    write();
  } catch (const system::Failure& failure) {
    const std::scoped_lock lock(mutex_);
    failure_ = failure_.value_or(failure.what());
  }
}

// A folder that holds other things may be someone's project, which git should go on seeing.
void LocalStore::create() {
  std::error_code error;
  const bool is_ours = !fs::exists(folder_, error) || fs::is_empty(folder_, error);
  if (fs::is_symlink(entries_, error)) {
    throw system::Failure("write", entries_, std::make_error_code(std::errc::not_a_directory));
  }
  create_folders(entries_);
  keep_out_of_git(entries_);
  if (is_ours) {
    keep_out_of_git(folder_);
  }
}

void LocalStore::put(Digest key, std::string_view bytes) {
  std::call_once(created_, [&] { attempt([&] { create(); }); });
  if (failure()) {
    return;
  }
  attempt([&] {
    const fs::path path = path_of(key);
    const std::optional<system::FileStamp> old = system::stamp_of(path);
    rename_over(path, bytes);
    growth_ += static_cast<std::int64_t>(bytes.size() - (old ? old->size : 0));
  });
}

// The store keeps a running total of its size, so that most bakes need not look at every entry.
void LocalStore::trim() {
  std::error_code ignored;
  if (!fs::is_directory(fs::symlink_status(entries_, ignored))) {
    return;
  }
  attempt([&] {
    const system::FolderLock lock(entries_);
    const fs::path tally = entries_ / "size";
    const auto before = unpack<std::uint64_t>(read_file(tally).value_or(""));
    std::uint64_t total = before.value_or(0) + static_cast<std::uint64_t>(growth_.exchange(0));
    if (!before || total > most_bytes_) {
      total = evict();
    }
    if (total != before) {
      rename_over(tally, pack(total));
    }
  });
}

std::uint64_t LocalStore::evict() const {
  std::vector<std::tuple<std::int64_t, std::uint64_t, fs::path>> entries;
  std::uint64_t total = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(entries_, error);
       !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    const std::optional<system::FileStamp> stamp = system::stamp_of(entry->path());
    if (stamp && is_entry(entry->path().filename().string())) {
      entries.emplace_back(stamp->modified, stamp->size, entry->path());
      total += stamp->size;
    }
  }
  // Trimming some way below the limit keeps the next bake from having to trim again.
  const std::uint64_t goal = total > most_bytes_ ? most_bytes_ - most_bytes_ / 8 : total;
  std::ranges::sort(entries);
  for (const auto& [time, size, path] : entries) {
    if (total > goal && fs::remove(path, error)) {
      total -= size;
    }
  }
  return total;
}

std::optional<std::string> LocalStore::failure() const {
  const std::scoped_lock lock(mutex_);
  return failure_;
}

}  // namespace worldbake::baker
