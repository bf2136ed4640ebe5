#include "baker/destination/publisher.hpp"

#include "baker/base/system/files.hpp"
#include "baker/base/system/system.hpp"

namespace worldbake::baker {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view staged_suffix = ".tmp";

}  // namespace

bool is_baked_name(std::string_view name) {
  name.remove_suffix(name.ends_with(staged_suffix) ? staged_suffix.size() : 0);
  return detail::FileName::parse(name).has_value();
}

Publisher::Publisher(fs::path folder) : folder_(std::move(folder)) {
  std::error_code ignored;
  for (fs::path path = folder_; !path.empty() && !fs::exists(fs::symlink_status(path, ignored)) &&
                                path != path.parent_path();
       path = path.parent_path()) {
    new_folders_.push_back(path);
  }
  lock_.emplace(folder_);
}

Publisher::~Publisher() {
  std::error_code ignored;
  for (; !created_.empty(); created_.pop_back()) {
    fs::remove(created_.back(), ignored);
  }
  lock_.reset();  // The lock's file is in the folder, so the lock has to go first.
  for (const fs::path& folder : new_folders_) {
    fs::remove(folder, ignored);
  }
}

void Publisher::keep(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  used_.insert(name);
}

bool Publisher::stage(const OutputFile& file) {
  const std::string name(file.name.view());
  std::error_code ignored;
  const bool is_taken = fs::exists(folder_ / name, ignored);
  const bool is_present = is_taken && file_holds(folder_ / name, file.bytes);
  {
    const std::scoped_lock lock(mutex_);
    if (!used_.insert(name).second || is_present) {
      return false;
    }
    staged_.insert(name);
    if (is_taken) {
      replaced_.insert(name);
    }
    created_.push_back(staged_path(name));
  }
  // If the staged name were a link, writing would follow it.
  fs::remove(staged_path(name), ignored);
  system::write_file(staged_path(name), file.bytes);
  return true;
}

void Publisher::publish() {
  std::vector<fs::path> paths;
  for (const std::string& name : staged_) {
    paths.push_back(staged_path(name));
  }
  system::flush_to_disk(paths);

  const std::string manifest_name(detail::FileName().view());
  const bool is_new_manifest = staged_.erase(manifest_name) != 0;
  for (const std::string& name : staged_) {
    move_into_place(name);
  }
  if (!paths.empty()) {
    system::flush_to_disk({&folder_, 1});
  }
  if (is_new_manifest) {
    move_into_place(manifest_name);
  }
  created_.clear();
  new_folders_.clear();
  if (is_new_manifest) {
    system::flush_to_disk({&folder_, 1});
  }
  remove_unused();
}

fs::path Publisher::staged_path(const std::string& name) const {
  return folder_ / (name + std::string(staged_suffix));
}

void Publisher::move_into_place(const std::string& name) {
  if (!replaced_.contains(name)) {
    created_.push_back(folder_ / name);
  }
  system::rename_file(staged_path(name), folder_ / name);
}

// The new bake is already whole, so a file that cannot be removed is left for the next bake to
// remove.
void Publisher::remove_unused() const {
  std::error_code error;
  std::vector<fs::path> unused;
  for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (is_baked_name(name) && !used_.contains(name)) {
      unused.push_back(entry->path());
    }
  }
  for (const fs::path& path : unused) {
    fs::remove(path, error);
  }
}

}  // namespace worldbake::baker
