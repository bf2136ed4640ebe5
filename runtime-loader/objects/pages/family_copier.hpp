#pragma once

#include <cstdint>
#include <span>

#include "formats/file/directory.hpp"
#include "runtime-loader/reading/family_links.hpp"

namespace worldbake::detail {

/// The pages of one chunk or prefab, which need not all be in memory at once.
class PageSource {
 public:
  /// Gives null if there is no such page, or it cannot be read. A page is good until the next call.
  virtual const PageHeader* page(std::uint32_t number) = 0;

 protected:
  ~PageSource() = default;
};

/// Pages that are all in memory.
class LoadedPages final : public PageSource {
 public:
  explicit LoadedPages(PageList pages) : pages_(pages) {}

  const PageHeader* page(std::uint32_t number) override {
    return number < pages_.size() ? pages_[number] : nullptr;
  }

 private:
  PageList pages_;
};

/// A copy of an object and all its baked descendants, in working memory. Each is in a small page of
/// its own, so it is read as any baked object is. The root's page is the first.
struct Draft {
  /// One member of the family, or one resource that it names.
  struct Item {
    std::uint32_t source_page = no_index;  ///< This is `no_index` for a resource.
    std::uint32_t source_ordinal = 0;
    std::uint32_t number = 0;         ///< Its page's number in the copy, or the resource's request.
    std::uint32_t offset = no_index;  ///< Where its page starts in `bytes`.
  };

  Bytes bytes;
  std::span<const Item> items;
  std::uint32_t page_count = 0;
};

/// Copies the family whose root has this id. `travel_level` is the directory in which resources are
/// looked up. The draft takes both ends of `memory`, which is aligned for a page, and leaves the
/// rest in it. This gives `ok`, `not_present`, `out_of_memory` or `damaged`.
Code copy_family(PageSource& source, Id root, const SchemaView& schema,
                 const Directory& travel_level, std::span<std::byte>& memory, Draft& draft);

}  // namespace worldbake::detail
