#include "baker/model/values/edit_writer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/model/schema/schema_tables.hpp"
#include "baker/model/schema/type_layout.hpp"
#include "baker/model/values/gaps.hpp"

namespace worldbake::baker {
namespace {

using detail::Edit;

void put_number(std::string& bytes, std::uint64_t number) {
  detail::write_varint(number, [&](std::uint8_t byte) { bytes += static_cast<char>(byte); });
}

void put_text(std::string& bytes, std::string_view text) {
  put_number(bytes, text.size());
  bytes += text;
}

void put_bits(std::string& bytes, std::uint64_t bits, std::size_t size) {
  bytes.append(reinterpret_cast<const char*>(&bits), size);
}

/// Defaults can hold one value many times over, so this stops once it is past the limit.
void put_value(std::string& bytes, Value value, const Type& type) {
  const auto put_element = [&](Value element) {
    put_value(bytes, element, *type.element);
    bytes += '\0';
  };
  if (bytes.size() > limits::edit_bytes) {
    return;
  }
  switch (type.storage()) {
    case ValueStorage::bits:
      return put_bits(bytes, bits_of(value, type.kind), type.size);
    case ValueStorage::bytes:
      bytes += value.bytes();
      return;
    case ValueStorage::text:
      return put_text(bytes, value.bytes());
    case ValueStorage::record:
      for (const Field* field : own_fields_by_offset(type)) {
        const auto index = std::ranges::find(type.fields, field) - type.fields.begin();
        put_value(bytes, value.items()[static_cast<std::size_t>(index)], *field->type);
      }
      return;
    case ValueStorage::sequence:
      put_number(bytes, value.items().size());
      std::ranges::for_each(value.items(), put_element);
      return;
    case ValueStorage::optional:
      put_number(bytes, value.is_set() ? 1 : 0);
      if (value.is_set()) {
        detail::is_optional_in_place(type.element->kind) ? put_value(bytes, value, *type.element)
                                                         : put_element(value);
      }
      return;
  }
}

}  // namespace

std::string edit_of(Edit::Form form, std::string_view body) {
  std::string bytes(1, static_cast<char>(form));
  put_text(bytes, body);
  return bytes;
}

std::string merge_of(const KeyedEdits& entries, std::string_view fallback) {
  std::string body = fallback.empty() ? edit_of(Edit::Form::none) : std::string(fallback);
  for (const auto& [key, edit] : entries) {
    put_text(body, key);
    body += edit;
  }
  return edit_of(Edit::Form::merge, body);
}

std::string EditWriter::setting(const Type& type, Value value, Location place) const {
  std::string body;
  put_bits(body, schema_.record_of(type).layout_hash, sizeof(std::uint64_t));
  put_value(body, value, type);
  if (body.size() > limits::edit_bytes) {
    diagnostics_.error(place, fmt::format("with its defaults, this change is past the limit of {}",
                                          readable_size(limits::edit_bytes)));
    body.clear();
  }
  return edit_of(Edit::Form::set, body);
}

std::string EditWriter::edit_for(Node node, const Type& type, Value value,
                                 bool may_be_absent) const {
  const Type& required = type.required();
  const bool is_map = required.kind == Kind::map;
  if (!node.is_mapping() || node.replaces() ||
      (!is_map && required.storage() != ValueStorage::record)) {
    if (value.has_gaps()) {
      report_gaps(value, type, node.location(), diagnostics_);
      return edit_of(Edit::Form::none);
    }
    return setting(type, value, node.location());
  }
  KeyedEdits entries;
  for (const auto [key, written] : node.entries()) {
    if (!is_map) {
      const std::size_t index = *required.members.find({key.text(), key.location()}, diagnostics_);
      const Field& field = *required.fields[index];
      entries.emplace_back(field.name, edit_for(written, *field.type, value.items()[index], false));
    } else if (const Value item = value_in(value, key.text()); item.is_missing()) {
      entries.emplace_back(key.text(), edit_of(Edit::Form::erase));
    } else {
      entries.emplace_back(key.text(), edit_for(written, required.item(), item, true));
    }
  }
  std::ranges::sort(entries);
  const bool has_fallback = (may_be_absent || &required != &type) && !value.has_gaps();
  return merge_of(entries, has_fallback ? setting(type, value, node.location()) : "");
}

}  // namespace worldbake::baker
