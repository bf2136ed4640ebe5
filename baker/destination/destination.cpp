#include "baker/destination/destination.hpp"

namespace worldbake::baker {

Destination::Destination(const std::optional<std::string>& folder, const FileMarks& earlier,
                         BakeContext& context)
    : folder_(folder), earlier_(earlier), context_(context) {
  if (folder) {
    publisher_.emplace(*folder);
  }
}

FileMark Destination::add(const OutputFile& file) {
  FileMark mark{std::string(file.name.view()), file.bytes.size(), digest_of(file.bytes)};
  const auto old = earlier_.find(mark.name);
  const bool was_made_before = old != earlier_.end() && old->second.digest == mark.digest;
  if (was_made_before && has(mark)) {
    keep(mark);
    return mark;
  }
  if (publisher_ && publisher_->stage(file) && was_made_before) {
    context_.note({WorkDone::Kind::restore, mark.name});
  }
  const std::scoped_lock lock(mutex_);
  if (is_copied(file.name)) {
    copies_[mark.name] = file.bytes;
  }
  return files_[mark.name] = mark;
}

bool Destination::has(const FileMark& mark) const {
  const std::optional<detail::FileName> name = detail::FileName::parse(mark.name);
  return folder_ && name && !is_copied(*name) &&
         context_.digests.of((*folder_ / mark.name).string(), mark.size) == mark.digest;
}

void Destination::keep(const FileMark& mark) {
  if (publisher_) {
    publisher_->keep(mark.name);
  }
  const std::scoped_lock lock(mutex_);
  files_[mark.name] = mark;
}

void Destination::publish() {
  if (publisher_) {
    publisher_->publish();
  }
}

std::uint64_t Destination::stored_bytes() const {
  std::uint64_t total = 0;
  for (const auto& [name, mark] : files_) {
    total += mark.size;
  }
  return total;
}

}  // namespace worldbake::baker
