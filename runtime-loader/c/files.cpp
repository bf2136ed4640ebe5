#include <algorithm>
#include <variant>

#include "runtime-loader/c/conversions.hpp"

namespace worldbake::c {
namespace {

class CustomFiles final : public Files {
 public:
  CustomFiles(wb_read_function function, void* context) : function_(function), context_(context) {}

  Code read(std::string_view name, std::uint64_t offset, std::span<std::byte> target) override {
    char text[32] = {};
    name.copy(text, sizeof(text) - 1);
    const wb_code code = function_(context_, text, offset, target.data(), target.size());
    return code >= WB_OK && code <= WB_READ_FAILED ? static_cast<Code>(code) : Code::read_failed;
  }

 private:
  wb_read_function function_;
  void* context_;
};

/// Packs with nothing open stand for no files.
struct AnyFiles {
  std::variant<PackFiles, FolderFiles, CustomFiles, OverlayFiles> choice;
  Files* files = std::get_if<PackFiles>(&choice);
};

template <class Sort, class... Arguments>
Sort& start_files(wb_files* files, Arguments... arguments) {
  AnyFiles& any = *new (place_in<AnyFiles>(files)) AnyFiles;
  Sort& chosen = any.choice.emplace<Sort>(arguments...);
  any.files = &chosen;
  return chosen;
}

template <class Patch>
wb_status add_patch(wb_files* files, Patch patch) {
  PackFiles* packs = std::get_if<PackFiles>(&held_in<AnyFiles>(files).choice);
  return to_c(packs != nullptr ? packs->add_patch(patch) : Status(Code::wrong_type, "the files"));
}

/// The list of overlays takes the start of the memory.
Status merge_overlays(OverlayFiles& merged, Files& base, std::span<wb_files* const> overlays,
                      void* memory, std::size_t size) {
  const std::size_t list_size = overlays.size() * sizeof(Files* [1]);
  if (memory == nullptr || std::align(alignof(Files*), list_size, memory, size) == nullptr) {
    return Status(Code::out_of_memory, "the overlays");
  }
  const std::span list(static_cast<Files**>(memory), overlays.size());
  std::ranges::transform(overlays, list.begin(), [](wb_files* each) { return &files_in(each); });
  return merged.open(base, list, memory_at(memory, size).subspan(list_size));
}

}  // namespace

Files& files_in(wb_files* files) {
  return *held_in<AnyFiles>(files).files;
}

extern "C" {

void wb_files_open_folder(wb_files* files, const char* path) {
  start_files<FolderFiles>(files, text_at(path));
}

void wb_files_open_custom(wb_files* files, wb_read_function read, void* context) {
  start_files<CustomFiles>(files, read, context);
}

wb_status wb_files_open_pack(wb_files* files, const char* path) {
  return to_c(start_files<PackFiles>(files).open(text_at(path)));
}

wb_status wb_files_open_pack_bytes(wb_files* files, const void* pack, size_t size) {
  return to_c(start_files<PackFiles>(files).open(bytes_in({pack, size})));
}

wb_status wb_files_open_as_pack(wb_files* files, wb_files* base) {
  return to_c(start_files<PackFiles>(files).open(files_in(base)));
}

wb_status wb_files_add_patch(wb_files* files, const char* path) {
  return add_patch(files, text_at(path));
}

wb_status wb_files_add_patch_bytes(wb_files* files, const void* patch, size_t size) {
  return add_patch(files, bytes_in({patch, size}));
}

wb_status wb_files_open_overlays(wb_files* files, wb_files* base, wb_files* const* overlays,
                                 size_t count, void* memory, size_t size, wb_merge* merge) {
  auto& merged = start_files<OverlayFiles>(files);
  const Status status = merge_overlays(merged, files_in(base), {overlays, count}, memory, size);
  if (merge != nullptr) {
    const OverlayFiles::Refusal refusal = merged.refusal().value_or(OverlayFiles::Refusal{count});
    *merge = {merged.unused().data(),
              merged.unused().size(),
              status ? merged.peak_bytes() + (count + 1) * sizeof(void*) : 0,
              refusal.overlay,
              {}};
    static_assert(sizeof(refusal.reason) == sizeof(merge->reason));
    std::ranges::copy(refusal.reason, merge->reason);
  }
  return to_c(status);
}

void wb_files_close(wb_files* files) {
  auto& any = held_in<AnyFiles>(files);
  any.files = &any.choice.emplace<PackFiles>();
}

}  // extern "C"
}  // namespace worldbake::c
