#include "runtime-loader/objects/pages/family_copier.hpp"

#include <algorithm>
#include <cstring>
#include <new>

#include "formats/schema/kinds.hpp"
#include "runtime-loader/reading/stored_values.hpp"

namespace worldbake::detail {
namespace {

using Item = Draft::Item;

/// This is deeper than the baker lets values nest. Only a hand-made page goes on for ever.
constexpr unsigned deepest_value = 1024;

constexpr Column plain_columns[] = {Column::id,     Column::position, Column::rotation,
                                    Column::scale,  Column::radius,   Column::parent,
                                    Column::dormant};

/// Pages fill the memory from its start, and items from its end. Once it is full, every step does
/// nothing.
class FamilyCopier {
 public:
  FamilyCopier(PageSource& source, const SchemaView& schema, const Directory& travel_level,
               std::span<std::byte> memory)
      : source_(source), schema_(schema), travel_level_(travel_level), memory_(memory) {}

  // Each page is asked for as seldom as can be, since it may have to be read again.
  Code copy(std::uint32_t root_page, std::uint32_t root_ordinal) {
    add_member(root_page, root_ordinal);
    for (std::size_t first = 0; first < item_count_ && code_ == Code::ok; ++first) {
      const std::uint32_t number = item(first).source_page;
      if (number == no_index || item(first).offset != no_index) {
        continue;
      }
      const PageHeader* page = source_.page(number);
      for (std::size_t index = first; index < item_count_ && code_ == Code::ok; ++index) {
        if (Item& member = item(index); member.source_page == number && member.offset == no_index) {
          copy_member(
              page != nullptr ? place_at(&schema_, *page, member.source_ordinal) : std::nullopt,
              member);
        }
      }
    }
    return code_;
  }

  /// Gives the draft, and the memory that is left.
  Draft finish(std::span<std::byte>& rest) const {
    const auto start = static_cast<std::size_t>(align_up(size_, page_alignment));
    rest = memory_.subspan(start, free_end() - start);
    return {memory_.first(size_), {&item(item_count_ - 1), item_count_}, page_count_};
  }

 private:
  static_assert(sizeof(Item) == page_alignment);

  std::size_t free_end() const { return memory_.size() - item_count_ * sizeof(Item); }

  Item& item(std::size_t index) const {
    return *reinterpret_cast<Item*>(&memory_[memory_.size() - (index + 1) * sizeof(Item)]);
  }

  bool has_room(std::uint64_t bytes) {
    code_ = code_ == Code::ok && bytes > free_end() - size_ ? Code::out_of_memory : code_;
    return code_ == Code::ok;
  }

  void add_item(const Item& added) {
    if (has_room(sizeof(Item))) {
      new (&item(item_count_++)) Item(added);
    }
  }

  std::uint32_t add_member(std::uint32_t page, std::uint32_t ordinal) {
    add_item({page, ordinal, page_count_});
    return page_count_++;
  }

  void add_resource(Id id, ResourceKind kind) {
    const std::uint32_t request = travel_level_.find_request(id, kind);
    bool is_new = request != no_index;
    for (std::size_t index = 0; is_new && index < item_count_; ++index) {
      is_new = item(index).source_page != no_index || item(index).number != request;
    }
    if (is_new) {
      add_item({no_index, 0, request});
    }
  }

  /// Adds `size` bytes from `from`, or zeros if that is null. It returns null if there is no room.
  std::byte* append(const void* from, std::uint64_t size) {
    if (!has_room(align_up(size, array_alignment))) {
      return nullptr;
    }
    std::byte* start = memory_.data() + size_;
    size_ += static_cast<std::size_t>(align_up(size, array_alignment));
    std::fill(start, memory_.data() + size_, std::byte{0});
    if (from != nullptr) {
      std::memcpy(start, from, static_cast<std::size_t>(size));
    }
    return start;
  }

  /// Appends what an offset is to point at, and points it there.
  std::byte* append_for(std::byte* offset, const void* from, std::uint64_t size) {
    std::byte* target = offset != nullptr ? append(from, size) : nullptr;
    if (target != nullptr) {
      store(offset, static_cast<std::int32_t>(target - offset));
    }
    return target;
  }

  std::uint32_t offset_in_page(const std::byte* bytes) const {
    return bytes != nullptr ? static_cast<std::uint32_t>(bytes - page_) : 0;
  }

  void copy_member(const std::optional<ObjectPlace>& place, Item& member) {
    if (!place) {
      code_ = Code::damaged;
      return;
    }
    const Object object(*place);
    member.offset = static_cast<std::uint32_t>(size_);
    PageHeader header{place->page->origin, 1,
                      static_cast<std::uint32_t>(1 + object.component_count()), 0, 1};
    page_ = append(nullptr, header.tables_size());
    if (page_ == nullptr) {
      return;
    }
    GroupRecord group = *place->group;
    group.count = 1;
    group.named_count = object.id() ? 1 : 0;
    const auto copy_column = [&](Column column) {
      const std::uint32_t offset = group.offset_of(column);
      const std::size_t stride = group.stride_of(column);
      std::byte* copy = offset != 0 && group.count_of(column) != 0
                            ? append(place->page->bytes() + offset + place->index * stride, stride)
                            : nullptr;
      group.columns[static_cast<std::size_t>(column)] = offset_in_page(copy);
      return copy;
    };
    std::ranges::for_each(plain_columns, copy_column);
    if (std::byte* fields = copy_column(Column::fields)) {
      copy_tail(schema_.types[group.type_index], place->fields(), fields, 0);
    }
    if (std::byte* tags = copy_column(Column::tags); !object.tags().empty()) {
      append_for(tags, object.tags().data(), object.tags().size_bytes());
    }
    copy_components(object, copy_column(Column::components));
    copy_links(*place);
    header.size = static_cast<std::uint32_t>(size_ - member.offset);
    store(page_, header);
    store(page_ + sizeof(header), group);
  }

  void put_run(std::size_t index, RunRecord run, std::size_t count, const std::byte* values) const {
    run.count = static_cast<std::uint32_t>(count);
    run.offset = offset_in_page(values);
    store(page_ + sizeof(PageHeader) + sizeof(GroupRecord) + index * sizeof(RunRecord), run);
  }

  void copy_components(const Object& object, std::byte* list) {
    const std::span<const ComponentRecord> components = object.component_records();
    std::byte* records =
        components.empty() ? nullptr : append_for(list, nullptr, components.size_bytes());
    for (std::uint32_t index = 0; records != nullptr && index < components.size(); ++index) {
      const RunRecord& run = object.place().page->runs()[components[index].run];
      const std::byte* own = object.place().page->bytes() + run.offset_of(components[index].index);
      if (std::byte* value = append(own, run.stride)) {
        store(records + index * sizeof(ComponentRecord), ComponentRecord{1 + index, 0});
        put_run(1 + index, run, 1, value);
        copy_tail(schema_.types[run.type_index], own, value, 0);
      }
    }
  }

  /// An actor knows its own parent, so only the links to children are copied.
  void copy_links(const ObjectPlace& place) {
    const std::byte* first = append(nullptr, 0);
    std::size_t count = 0;
    for (const FamilyLink& link : links_of(place)) {
      if (link.page < FamilyLink::to_parent && code_ == Code::ok) {
        const FamilyLink own{0, 0, add_member(link.page, link.other)};
        append(&own, sizeof(own));
        ++count;
      }
    }
    put_run(0, {static_cast<std::uint64_t>(BuiltInRun::family_links), no_index, sizeof(FamilyLink)},
            count, first);
  }

  /// Copies all that a value points at. `to` holds the value's own bytes already.
  void copy_tail(const TypeRecord& type, const std::byte* from, std::byte* to, unsigned depth) {
    code_ = depth > deepest_value ? Code::damaged : code_;
    if (code_ != Code::ok || type.size == 0) {
      return;
    }
    switch (storage_of(type.kind)) {
      case ValueStorage::text:
        if (const Offset& text = offset_at(from); text.is_set()) {
          append_for(to, text.target<std::byte>(),
                     sizeof(std::uint32_t) + text_at(from).size() + 1);
        }
        return;
      case ValueStorage::sequence:
        return copy_elements(*schema_.element_of(type), list_at(from).size(), from, to, depth);
      case ValueStorage::optional: {
        const TypeRecord& held = *schema_.element_of(type);
        return is_optional_in_place(held.kind)
                   ? copy_tail(held, from, to, depth + 1)
                   : copy_elements(held, offset_at(from).is_set() ? 1 : 0, from, to, depth);
      }
      case ValueStorage::record:
        for (const TypeRecord* owner = &type; owner != nullptr;
             owner = schema_.element_of(*owner)) {
          for (const FieldRecord& field : owner->members.of(schema_.fields)) {
            copy_tail(schema_.types[field.type], from + field.offset, to + field.offset, depth + 1);
          }
        }
        return;
      case ValueStorage::bits:
      case ValueStorage::bytes:
        break;
    }
    if (type.kind == Kind::resource) {
      add_resource(load<Id>(from), type.resource_kind);
    }
  }

  void copy_elements(const TypeRecord& element, std::size_t count, const std::byte* from,
                     std::byte* to, unsigned depth) {
    const auto* first = offset_at(from).target<std::byte>();
    std::byte* copy =
        count != 0 ? append_for(to, first, std::uint64_t{count} * element.size) : nullptr;
    for (std::size_t at = 0; copy != nullptr && at < count * element.size; at += element.size) {
      copy_tail(element, first + at, copy + at, depth + 1);
    }
  }

  static const Offset& offset_at(const std::byte* value) {
    return *reinterpret_cast<const Offset*>(value);
  }

  PageSource& source_;
  const SchemaView& schema_;
  const Directory& travel_level_;
  std::span<std::byte> memory_;
  std::size_t size_ = 0;
  std::size_t item_count_ = 0;
  std::uint32_t page_count_ = 0;
  std::byte* page_ = nullptr;  ///< The page that is being written.
  Code code_ = Code::ok;
};

}  // namespace

Code copy_family(PageSource& source, Id root, const SchemaView& schema,
                 const Directory& travel_level, std::span<std::byte>& memory, Draft& draft) {
  const PageHeader* page = nullptr;
  for (std::uint32_t number = 0; (page = source.page(number)) != nullptr; ++number) {
    if (const std::optional<ObjectPlace> place = find_in_page(&schema, *page, root)) {
      FamilyCopier copier(source, schema, travel_level, memory);
      const Code code = copier.copy(number, ordinal_of(*place));
      draft = code == Code::ok ? copier.finish(memory) : Draft();
      return code;
    }
  }
  return Code::not_present;
}

}  // namespace worldbake::detail
