#pragma once

#include <string_view>

#include "formats/overlays/edit.hpp"
#include "runtime-loader/overlays/editing/page_draft.hpp"

namespace worldbake::detail {

/// Applies an overlay's edits to the values of a page that is being drafted. It trusts no edit, but
/// leaves it to the page's own check to refuse a bad bool, enum or flag.
///
/// In each call, `from` is the value's place in the old page, or zero if it has none. If it has
/// one, the draft has a copy of the value at `to` already.
class ValueEditor {
 public:
  explicit ValueEditor(PageDraft& draft) : draft_(draft), schema_(draft.schema()) {}

  void edit(const TypeRecord& type, PageOffset from, PageOffset to, const Edit& edit);

  /// These two are for the list in an object's column.
  void edit_components(PageOffset from, PageOffset to, const Edit& edit);
  void edit_tags(PageOffset from, PageOffset to, const Edit& edit);

  /// Whether an edit has not suited its value, and the field, key or component that it named.
  bool has_failed() const { return has_failed_; }
  std::string_view key() const { return key_; }

 private:
  template <class KeyOf, class Order, class Visit>
  std::uint64_t join(std::size_t old_count, KeyOf key_of, const Edit& edit, Order order_of,
                     Visit visit);

  void merge(const TypeRecord& type, PageOffset from, PageOffset to, const Edit& edit);
  void merge_fields(const TypeRecord& type, PageOffset from, PageOffset to, const Edit& edit);
  void merge_map(const TypeRecord& entry, PageOffset from, PageOffset to, const Edit& edit);

  void set(const TypeRecord& type, PageOffset to, ByteReader& reader);
  void set_text(PageOffset to, Bytes text);
  void set_optional(const TypeRecord& held, PageOffset to, ByteReader& reader);
  PageOffset add_elements(const TypeRecord& element, std::uint64_t count, ByteReader& reader);
  bool expect(bool holds);

  PageDraft& draft_;
  const SchemaView& schema_;
  unsigned depth_ = 0;
  bool has_failed_ = false;
  std::string_view key_;
};

}  // namespace worldbake::detail
