#include "runtime-loader/overlays/serving/merged_files.hpp"

#include <algorithm>

#include "runtime-loader/streaming/request_queue.hpp"

namespace worldbake {
namespace detail {

const MergedFile* MergedFiles::find(const FileName& name) const {
  return find_sorted(files, order_of(name),
                     [](const MergedFile& file) { return order_of(file.name); });
}

Code MergedFiles::read(std::string_view name, std::uint64_t offset, std::span<std::byte> target) {
  const std::optional<FileName> parsed = FileName::parse(name);
  const MergedFile* file = parsed ? find(*parsed) : nullptr;
  if (file == nullptr || file->head.empty()) {
    return parts[file != nullptr ? file->sources.front().part : 0]->read(name, offset, target);
  }
  if (offset <= file->head.size() && target.size() <= file->head.size() - offset) {
    std::copy_n(file->head.data() + offset, target.size(), target.data());
    return Code::ok;
  }
  Code code = Code::ok;
  while (code == Code::ok && !target.empty()) {
    const std::size_t after = first_where(
        file->pages.size(), [&](std::size_t each) { return file->pages[each].offset > offset; });
    const MergedPage* page = after != 0 ? &file->pages[after - 1] : nullptr;
    if (page == nullptr || offset - page->offset >= page->size) {
      return Code::file_too_short;
    }
    const auto start = static_cast<std::size_t>(offset - page->offset);
    const std::span piece = target.first(std::min(target.size(), page->size - start));
    code = read_page(*page, start, piece);
    target = target.subspan(piece.size());
    offset += piece.size();
  }
  return code;
}

Code MergedFiles::read_page(const MergedPage& page, std::size_t start,
                            std::span<std::byte> target) {
  if (page.edits == nullptr) {
    return parts[page.file.part]->read(page.file.name.view(), page.source.offset + start, target);
  }
  while (is_editing_.exchange(true)) {
    RequestQueue::pause();
  }
  MergeMemory memory(workspace);
  Status status;
  const EditedPage edited = make(page, memory, status);
  const bool is_made = edited.bytes.size() == page.size;
  if (is_made) {
    std::copy_n(edited.bytes.data() + start, target.size(), target.data());
  }
  is_editing_ = false;
  const bool is_unread =
      status.code() == Code::file_missing || status.code() == Code::file_too_short;
  return is_made ? Code::ok : is_unread ? status.code() : Code::read_failed;
}

const PageHeader* MergedFiles::decode(const PartFile& file, const BlobRecord& blob,
                                      MergeMemory& memory, Status& status) {
  std::span<std::byte> page;
  status = memory.make(page, blob.memory_size)
               ? decoder.decode_page({*parts[file.part], file.name}, blob, schema, page.data())
               : Status(Code::out_of_memory);
  return status ? reinterpret_cast<const PageHeader*>(page.data()) : nullptr;
}

EditedPage MergedFiles::make(const MergedPage& page, MergeMemory& memory, Status& status) {
  const PageHeader* old = decode(page.file, page.source, memory, status);
  return old != nullptr ? edit_page(*old, page.number, *page.edits, schema, memory) : EditedPage();
}

}  // namespace detail

Code OverlayFiles::read_merged(std::string_view name, std::uint64_t offset,
                               std::span<std::byte> target) const {
  return merged_ != nullptr ? merged_->read(name, offset, target) : Code::read_failed;
}

}  // namespace worldbake
