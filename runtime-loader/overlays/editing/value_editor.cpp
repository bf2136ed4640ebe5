#include "runtime-loader/overlays/editing/value_editor.hpp"

#include <algorithm>
#include <functional>

#include "formats/hashing/hash.hpp"
#include "formats/schema/kinds.hpp"
#include "runtime-loader/reading/stored_values.hpp"

namespace worldbake::detail {
namespace {

/// The baker nests values 64 deep, and each level can be an entry of an optional map.
constexpr unsigned deepest_edit = 4 * 64;

const FieldRecord* field_named(const SchemaView& schema, const TypeRecord& type,
                               std::string_view name) {
  for (const TypeRecord* owner = &type; owner != nullptr; owner = schema.element_of(*owner)) {
    for (const FieldRecord& field : owner->members.of(schema.fields)) {
      if (field.name.of(schema.text) == name) {
        return &field;
      }
    }
  }
  return nullptr;
}

}  // namespace

bool ValueEditor::expect(bool holds) {
  has_failed_ = has_failed_ || !holds;
  return !has_failed_;
}

/// Walks some old items and the entries of a merge together, in order. For each item of the result
/// it calls `visit(number, old_index, entries)`, with `no_index` or null for the side that lacks
/// it. It returns how many there are.
template <class KeyOf, class Order, class Visit>
std::uint64_t ValueEditor::join(std::size_t old_count, KeyOf key_of, const Edit& edit,
                                Order order_of, Visit visit) {
  EditEntries entries(edit);
  std::uint64_t count = 0;
  for (std::uint32_t index = 0; !has_failed_ && (index < old_count || !entries.is_done());) {
    const bool has_both = index < old_count && !entries.is_done();
    const bool is_old = has_both ? key_of(index) <= order_of(entries.key()) : index < old_count;
    const bool is_edited = has_both ? key_of(index) >= order_of(entries.key()) : !is_old;
    key_ = is_edited ? entries.key() : key_;
    if (!is_edited || entries.edit().form != Edit::Form::erase) {
      visit(count++, is_old ? index : no_index, is_edited ? &entries : nullptr);
    }
    index += is_old ? 1 : 0;
    if (is_edited) {
      entries.advance();
    }
  }
  expect(!entries.is_damaged());
  return count;
}

void ValueEditor::edit(const TypeRecord& type, PageOffset from, PageOffset to, const Edit& edit) {
  if (!expect(++depth_ <= deepest_edit)) {
    return;
  }
  const bool is_null = from != 0 && type.kind == Kind::optional && draft_.old_target(from) == 0;
  if (edit.form == Edit::Form::set) {
    ByteReader reader(edit.body);
    if (expect(reader.plain<std::uint64_t>() == type.layout_hash)) {
      set(type, to, reader);
    }
  } else if (edit.form == Edit::Form::merge && (from == 0 || is_null)) {
    this->edit(type, 0, to, EditEntries(edit).fallback());
  } else if (edit.form == Edit::Form::merge) {
    merge(type, from, to, edit);
  } else {
    expect(edit.form == Edit::Form::none && from != 0);
  }
  --depth_;
}

void ValueEditor::merge(const TypeRecord& type, PageOffset from, PageOffset to, const Edit& edit) {
  const TypeRecord* element = schema_.element_of(type);
  if (storage_of(type.kind) == ValueStorage::record) {
    merge_fields(type, from, to, edit);
  } else if (type.kind == Kind::map) {
    merge_map(*element, from, to, edit);
  } else if (expect(type.kind == Kind::optional && !is_optional_in_place(element->kind))) {
    const PageOffset held = draft_.add(*element, 1);
    draft_.point(to, held);
    draft_.copy_value(*element, draft_.old_target(from), held);
    merge(*element, draft_.old_target(from), held, edit);
  }
}

void ValueEditor::merge_fields(const TypeRecord& type, PageOffset from, PageOffset to,
                               const Edit& edit) {
  EditEntries entries(edit);
  for (; !has_failed_ && !entries.is_done(); entries.advance()) {
    key_ = entries.key();
    const FieldRecord* field = field_named(schema_, type, key_);
    expect(field != nullptr);
    if (field != nullptr) {
      this->edit(schema_.types[field->type], from + field->offset, to + field->offset,
                 entries.edit());
    }
  }
  expect(!entries.is_damaged());
}

void ValueEditor::merge_map(const TypeRecord& entry, PageOffset from, PageOffset to,
                            const Edit& edit) {
  const FieldRecord& value = schema_.fields[entry.members.first + 1];
  const std::size_t old_count = draft_.old_list<std::byte>(from).size();
  const auto old_entry = [&](std::uint32_t index) {
    return draft_.old_target(from) + std::uint64_t{index} * entry.size;
  };
  const auto key_of = [&](std::uint32_t index) {
    return text_at(draft_.old().bytes() + old_entry(index));
  };
  const std::uint64_t count = join(old_count, key_of, edit, std::identity(), [](auto...) {});
  const PageOffset first = draft_.add(entry, count);
  draft_.point_at_list(to, first, count);
  join(old_count, key_of, edit, std::identity(),
       [&](std::uint64_t number, std::uint32_t old, const EditEntries* edited) {
         const PageOffset place = first + number * entry.size;
         if (old != no_index) {
           draft_.copy_value(entry, old_entry(old), place);
         } else {
           set_text(place, bytes_of(edited->key()));
         }
         if (edited != nullptr) {
           this->edit(schema_.types[value.type],
                      old != no_index ? old_entry(old) + value.offset : 0, place + value.offset,
                      edited->edit());
         }
       });
}

void ValueEditor::edit_components(PageOffset from, PageOffset to, const Edit& edit) {
  const std::span<const ComponentRecord> olds = draft_.old_list<ComponentRecord>(from);
  const auto run_of = [&](std::uint32_t index) -> const RunRecord& {
    return draft_.old().runs()[olds[index].run];
  };
  const auto key_of = [&](std::uint32_t index) {
    return schema_.name_of(schema_.types[run_of(index).type_index]);
  };
  const auto edited_copy = [&](std::uint32_t old, const EditEntries& edited) {
    const std::uint32_t index =
        old != no_index ? run_of(old).type_index : schema_.find(hash(edited.key()));
    if (!expect(index != no_index && schema_.types[index].kind == Kind::structure)) {
      return ComponentRecord();
    }
    const PageOffset source = old != no_index ? run_of(old).offset_of(olds[old].index) : 0;
    PageOffset place = 0;
    const ComponentRecord record = draft_.add_component(schema_.types[index], place);
    if (source != 0) {
      draft_.copy_value(schema_.types[index], source, place);
    }
    this->edit(schema_.types[index], source, place, edited.edit());
    return record;
  };
  const std::uint64_t count = join(olds.size(), key_of, edit, std::identity(), [](auto...) {});
  const PageOffset first = draft_.add(BuiltInRun::components, count);
  draft_.point_at_list(to, first, count);
  join(olds.size(), key_of, edit, std::identity(),
       [&](std::uint64_t number, std::uint32_t old, const EditEntries* edited) {
         draft_.put_value(
             first + number * sizeof(ComponentRecord),
             edited != nullptr ? edited_copy(old, *edited) : draft_.renumbered(olds[old]));
       });
}

void ValueEditor::edit_tags(PageOffset from, PageOffset to, const Edit& edit) {
  const std::span<const std::uint64_t> olds = draft_.old_list<std::uint64_t>(from);
  const auto key_of = [&](std::uint32_t index) { return olds[index]; };
  const auto id_of_tag = [](std::string_view name) { return hash(name); };
  const std::uint64_t count = join(olds.size(), key_of, edit, id_of_tag, [](auto...) {});
  const PageOffset first = draft_.add(BuiltInRun::tags, count);
  draft_.point_at_list(to, first, count);
  join(olds.size(), key_of, edit, id_of_tag,
       [&](std::uint64_t number, std::uint32_t old, const EditEntries* edited) {
         draft_.put_value(first + number * sizeof(std::uint64_t),
                          edited != nullptr ? hash(edited->key()) : olds[old]);
       });
}

void ValueEditor::set(const TypeRecord& type, PageOffset to, ByteReader& reader) {
  if (!expect(++depth_ <= deepest_edit)) {
    return;
  }
  const TypeRecord* element = schema_.element_of(type);
  switch (storage_of(type.kind)) {
    case ValueStorage::bits:
    case ValueStorage::bytes:
      draft_.put(to, reader.bytes(type.size));
      break;
    case ValueStorage::text:
      set_text(to, reader.bytes(reader.number()));
      break;
    case ValueStorage::record:
      expect(type.kind == Kind::structure);
      for (const FieldRecord& field : type.members.of(schema_.fields)) {
        set(schema_.types[field.type], to + field.offset, reader);
      }
      break;
    case ValueStorage::sequence: {
      const std::uint64_t count = reader.number();
      draft_.point_at_list(to, add_elements(*element, count, reader), count);
      break;
    }
    case ValueStorage::optional:
      set_optional(*element, to, reader);
      break;
  }
  expect(reader.ok());
  --depth_;
}

void ValueEditor::set_optional(const TypeRecord& held, PageOffset to, ByteReader& reader) {
  const std::uint64_t count = reader.number() != 0 ? 1 : 0;
  if (!is_optional_in_place(held.kind)) {
    draft_.point(to, add_elements(held, count, reader));
  } else if (count != 0) {
    set(held, to, reader);
  } else {
    constexpr std::byte zeros[sizeof(std::uint64_t)] = {};
    draft_.put(to, {zeros, held.size});
  }
}

// A struct with no fields takes no bytes of an edit. The zero after each element keeps a short edit
// from claiming a vast list of those.
PageOffset ValueEditor::add_elements(const TypeRecord& element, std::uint64_t count,
                                     ByteReader& reader) {
  const PageOffset first = expect(count <= reader.rest().size()) ? draft_.add(element, count) : 0;
  for (std::uint64_t index = 0; index < count && !has_failed_; ++index) {
    set(element, first + index * element.size, reader);
    expect(reader.plain<std::uint8_t>() == 0 && reader.ok());
  }
  return first;
}

void ValueEditor::set_text(PageOffset to, Bytes text) {
  const PageOffset place = draft_.add(BuiltInRun::text, sizeof(std::uint32_t) + text.size() + 1);
  draft_.point(to, place);
  draft_.put_value(place, static_cast<std::uint32_t>(text.size()));
  draft_.put(place + sizeof(std::uint32_t), text);
}

}  // namespace worldbake::detail
