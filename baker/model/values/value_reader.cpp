#include "baker/model/values/value_reader.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/model/values/gaps.hpp"

namespace worldbake::baker {
namespace {

/// Keeps the last entry for each key, unless its value is missing, which marks a removal.
void settle_entries(std::vector<Value>& entries) {
  std::ranges::reverse(entries);
  std::ranges::stable_sort(entries, {}, key_of_entry);
  const auto have_one_key = [](Value one, Value other) {
    return key_of_entry(one) == key_of_entry(other);
  };
  entries.erase(std::unique(entries.begin(), entries.end(), have_one_key), entries.end());
  std::erase_if(entries, [](const Value& entry) { return entry.items()[1].is_missing(); });
}

bool is_set_under_another_name(Node mapping, Node key, const Field& field) {
  const auto is_other = [&](std::string_view name) {
    return name != key.text() && mapping.find(name);
  };
  return is_other(field.name) || std::ranges::any_of(field.earlier_names, is_other, &Mention::name);
}

}  // namespace

void ValueReader::read_defaults(const Schema& schema) {
  defaults_.of_fields.resize(schema.fields.size());
  defaults_.stages.resize(schema.fields.size());
  defaults_.of_types.resize(schema.types.size());
  for (const Type* type : schema.records) {
    if (type->body) {
      default_of(*type);
    }
  }
}

Value ValueReader::default_of(const Field& field) {
  Defaults::Stage& stage = defaults_.stages[field.number];
  if (stage == Defaults::Stage::being_read) {
    diagnostics_.error(
        field.default_value ? field.default_value->location() : field.place,
        fmt::format("the default of {} holds that same default, so it expands for ever",
                    field.label));
    return Value::null();
  }
  if (stage == Defaults::Stage::unread) {
    stage = Defaults::Stage::being_read;
    defaults_.of_fields[field.number] = read_default(field);
    stage = Defaults::Stage::read;
  }
  return defaults_.of_fields[field.number];
}

Value ValueReader::read_default(const Field& field) {
  if (field.type == nullptr) {
    return Value::null();
  }
  if (depth_ > limits::nesting) {
    report_too_deep(field.place);
    return Value::null();
  }
  ++depth_;
  const Value value = field.default_value ? read_field(*field.default_value, field, {})
                                          : implied_value(*field.type);
  --depth_;
  if (value.depth() > limits::nesting) {
    report_too_deep(field.place);
    return Value::null();
  }
  return value;
}

Value ValueReader::implied_value(const Type& type) {
  switch (type.storage()) {
    case ValueStorage::record:
      return default_of(type);
    case ValueStorage::sequence:
      return Value::of_items({});
    case ValueStorage::optional:
      return Value::null();
    case ValueStorage::bits:
    case ValueStorage::bytes:
    case ValueStorage::text:
      break;
  }
  return type.kind == Kind::flags ? Value::of_bits(0) : Value();
}

Value ValueReader::default_of(const Type& type) {
  if (!defaults_.of_types[type.number].is_set()) {
    const std::span<Value> items = arena_.make<Value>(type.fields.size());
    std::ranges::transform(type.fields, items.begin(),
                           [&](const Field* field) { return default_of(*field); });
    defaults_.of_types[type.number] = Value::of_items(items);
  }
  return defaults_.of_types[type.number];
}

// The defaults of the fields that a mapping does not set. The fields that it does set are left
// alone while defaults are being read. Otherwise `next: {type: optional<Link>, default: {next:
// null}}` would never end, because the mapping sets the very field whose default it is.
Value ValueReader::defaults_beside(Node mapping, const Type& type) {
  if (defaults_.of_types[type.number].is_set()) {
    return defaults_.of_types[type.number];
  }
  const std::span<Value> items = arena_.make<Value>(type.fields.size());
  std::ranges::transform(type.fields, items.begin(), [&](const Field* field) {
    std::optional<Node> written = mapping.find(field->name);
    for (const Mention& earlier : field->earlier_names) {
      written = written ? written : mapping.find(earlier.name);
    }
    return written && !written->is_mapping() ? Value::null() : default_of(*field);
  });
  return Value::of_items(items);
}

Value ValueReader::read_field(Node node, const Field& field, const BaseValues& under) {
  const Value value = read(node, *field.type, field, under);
  if (value.depth() > limits::nesting) {
    report_too_deep(node.location());
    return Value::null();
  }
  if (field.max_length && value.is_set()) {
    const bool is_text = field.type->required().kind == Kind::string;
    const std::size_t length = is_text ? value.bytes().size() : value.items().size();
    if (length > *field.max_length) {
      reader_.complain(node, field.subject(),
                       fmt::format("has {}, above its max_length of {}",
                                   counted(length, is_text ? "byte" : "item"), *field.max_length));
      return Value::null();
    }
  }
  return value;
}

Value ValueReader::read(Node node, const Type& type, const Field& field, const BaseValues& under) {
  if (is_colour_taken_for_comment(node, field)) {
    return Value::null();
  }
  switch (type.storage()) {
    case ValueStorage::optional:
      return node.is_null() ? Value::null() : read(node, *type.element, field, under);
    case ValueStorage::sequence:
      return type.kind == Kind::list ? read_list(node, type, field)
                                     : merge_map(node, type, field, under);
    case ValueStorage::record:
      if (node.is_mapping()) {
        return merge_record(node, type, under);
      }
      reader_.mismatch(node, field.subject(), "a mapping of the fields of " + type.name);
      return Value::null();
    case ValueStorage::bits:
    case ValueStorage::bytes:
    case ValueStorage::text:
      break;
  }
  return leaves_.read(node, type, field);
}

// Nothing later can add to a list's item, so the fields that an item lacks are reported here.
Value ValueReader::read_list(Node node, const Type& type, const Field& field) {
  if (!reader_.is_sequence(node, field.subject())) {
    return Value::null();
  }
  const std::span<Value> items = arena_.make<Value>(node.size());
  for (std::size_t index = 0; index < items.size(); ++index) {
    items[index] = read(node[index], type.item(), field, {});
    if (items[index].has_gaps()) {
      report_gaps(items[index], type.item(), node[index].location(), diagnostics_);
      items[index] = Value::null();
    }
  }
  return Value::of_items(items);
}

Value ValueReader::merge_map(Node node, const Type& type, const Field& field,
                             const BaseValues& under) {
  if (!node.is_mapping()) {
    return reader_.is_mapping(node, field.subject()) ? Value::of_items({}) : Value::null();
  }
  const Value start = under.for_node(node);
  std::vector<Value> entries(start.items().begin(), start.items().end());
  for (const auto [key, written] : node.entries()) {
    Value value;
    if (!written.is_null() || type.item().kind == Kind::optional) {
      value = read(written, type.item(), field,
                   {value_in(start, key.text()), value_in(under.field_default, key.text())});
    } else {
      is_colour_taken_for_comment(written, field);
    }
    const std::array pair{Value::of_bytes(key.text()), value};
    entries.push_back(Value::of_entry(arena_.copy_all(pair)));
  }
  settle_entries(entries);
  return Value::of_items(arena_.copy_all(entries));
}

Value ValueReader::merge_record(Node node, const Type& type, const BaseValues& under) {
  // A null has cleared even the field's default, so a value that overrides a null starts afresh.
  const bool exists = under.for_node(node).is_set();
  const Value field_default =
      exists && under.field_default.is_set() ? under.field_default : defaults_beside(node, type);
  const Value start = exists ? under.for_node(node) : field_default;
  if (node.size() == 0) {
    return start;
  }
  const std::span<Value> items = arena_.copy_all(start.items());
  bool has_unknown_key = false;
  for (const auto [key, written] : node.entries()) {
    const std::optional<std::size_t> index =
        type.members.find({key.text(), key.location()}, diagnostics_);
    if (!index) {
      report_unknown_field(key, type);
      has_unknown_key = true;
    } else if (const Field& field = *type.fields[*index]; field.type != nullptr) {
      if (!field.earlier_names.empty() && key.text() != field.name &&
          is_set_under_another_name(node, key, field)) {
        reader_.complain(key, Subject(field.label), "is set twice, under two of its names");
      }
      items[*index] = read_field(written, field, {items[*index], field_default.items()[*index]});
    }
  }
  // The unknown key may be a misspelling of a field that now seems to be missing.
  if (has_unknown_key) {
    std::ranges::replace_if(items, &Value::has_gaps, Value::null());
  }
  return Value::of_items(items);
}

bool ValueReader::is_colour_taken_for_comment(Node node, const Field& field) const {
  const bool may_be_so = node.is_null() && field.type->innermost().kind == Kind::color;
  const std::string_view comment = may_be_so ? comment_after(node) : "";
  const bool is_so = comment.size() > 3 && std::ranges::all_of(comment.substr(1), is_hex_digit);
  if (is_so) {
    reader_.mismatch(node, field.subject(), "a colour");
  }
  return is_so;
}

void ValueReader::report_unknown_field(Node key, const Type& type) const {
  if (!type.is_broken && diagnostics_.has_room_for(key.location())) {
    diagnostics_.error_once(key.location(),
                            fmt::format("{} has no field {}{}", type.name, quote(key.text()),
                                        type.members.hint_for(key.text())),
                            {{type.place, type.name + " is declared here"}});
  }
}

void ValueReader::report_too_deep(Location place) const {
  diagnostics_.error(place, fmt::format("with its defaults, this value nests past the limit of {}",
                                        limits::nesting));
}

}  // namespace worldbake::baker
