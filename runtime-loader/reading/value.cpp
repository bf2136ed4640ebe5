#include "worldbake/value.hpp"

#include <cstring>
#include <limits>

#include "formats/exact_math.hpp"
#include "formats/schema/kinds.hpp"
#include "runtime-loader/reading/stored_values.hpp"
#include "worldbake/detail/search.hpp"
#include "worldbake/values/list.hpp"
#include "worldbake/values/string.hpp"

namespace worldbake {
namespace {

using detail::list_at;
using detail::load;
using detail::load_unsigned;
using detail::text_at;
using detail::TypeRecord;

// A flag has no byte of its own to be read as a bool, so it borrows one of these.
constexpr TypeRecord flag_type{.name = {}, .members = {}, .size = 1, .kind = Kind::boolean};
constexpr std::byte truth_values[] = {std::byte{0}, std::byte{1}};

std::int64_t load_signed(const std::byte* bytes, std::size_t size) {
  const std::size_t unused_bits = 64 - 8 * size;
  return static_cast<std::int64_t>(load_unsigned(bytes, size) << unused_bits) >> unused_bits;
}

}  // namespace

struct Value::Member {
  std::string_view name;
  Value value;
};

Value::Value(const detail::SchemaView& schema, const TypeRecord& type, const std::byte* bytes)
    : schema_(&schema), type_(&type), bytes_(bytes) {
  if (type.kind != Kind::optional) {
    return;
  }
  type_ = load_unsigned(bytes, type.size) != 0 ? schema.element_of(type) : nullptr;
  if (type_ != nullptr && !detail::is_optional_in_place(type_->kind)) {
    bytes_ = reinterpret_cast<const detail::Offset*>(bytes)->target<std::byte>();
  }
}

std::string_view Value::type_name() const {
  if (type_ == &flag_type) {
    return "bool";
  }
  return type_ != nullptr ? schema_->name_of(*type_) : std::string_view();
}

std::optional<bool> Value::as_bool() const {
  return read_if<bool>(Kind::boolean);
}

std::optional<std::int64_t> Value::as_int() const {
  if (detail::is_signed_integer(kind()) || kind() == Kind::enumeration) {
    return load_signed(bytes_, type_->size);
  }
  if (detail::is_unsigned_integer(kind())) {
    const std::uint64_t number = load_unsigned(bytes_, type_->size);
    if (number <= std::numeric_limits<std::int64_t>::max()) {
      return static_cast<std::int64_t>(number);
    }
  }
  return std::nullopt;
}

std::optional<std::uint64_t> Value::as_uint() const {
  if (detail::is_unsigned_integer(kind()) || kind() == Kind::flags ||
      (detail::is_signed_integer(kind()) && load_signed(bytes_, type_->size) >= 0)) {
    return load_unsigned(bytes_, type_->size);
  }
  return std::nullopt;
}

std::optional<double> Value::as_double() const {
  if (detail::is_signed_integer(kind())) {
    return static_cast<double>(load_signed(bytes_, type_->size));
  }
  if (detail::is_unsigned_integer(kind())) {
    return static_cast<double>(load_unsigned(bytes_, type_->size));
  }
  return kind() == Kind::f32 ? load<float>(bytes_) : read_if<double>(Kind::f64);
}

std::optional<std::string_view> Value::as_string() const {
  if (kind() == Kind::enumeration) {
    const auto* constant = schema_->find_constant(*type_, load<std::int32_t>(bytes_));
    return constant != nullptr ? constant->name.of(schema_->text) : std::string_view();
  }
  return kind() == Kind::string ? std::optional(text_at(bytes_)) : std::nullopt;
}

std::optional<Id> Value::as_id() const {
  const bool is_link = detail::category_of(kind()) == detail::Category::link;
  return is_link ? std::optional(load<Id>(bytes_)) : std::nullopt;
}

std::optional<ResourceKind> Value::resource_kind() const {
  return kind() == Kind::resource ? std::optional(type_->resource_kind) : std::nullopt;
}

std::size_t Value::size() const {
  if (type_ == nullptr) {
    return 0;
  }
  if (detail::storage_of(kind()) == detail::ValueStorage::sequence) {
    return list_at(bytes_).size();
  }
  if (detail::storage_of(kind()) != detail::ValueStorage::record) {
    return kind() == Kind::flags ? type_->members.count : 0;
  }
  std::size_t count = 0;
  for (const TypeRecord* type = type_; type != nullptr; type = schema_->element_of(*type)) {
    count += type->members.count;
  }
  return count;
}

std::optional<std::size_t> Value::count_values(std::size_t limit) const {
  if (limit == 0) {
    return std::nullopt;
  }
  std::size_t count = 1;
  for (std::size_t index = 0, end = size(); index < end; ++index) {
    const std::optional<std::size_t> more = at(index).count_values(limit - count);
    if (!more) {
      return std::nullopt;
    }
    count += *more;
  }
  return count;
}

detail::ValuePlace Value::place() const {
  if (kind() == Kind::string) {
    return {type_, text_at(bytes_).data(), text_at(bytes_).size()};
  }
  if (kind() == Kind::list || kind() == Kind::map) {
    return {type_, list_at(bytes_).data(), list_at(bytes_).size()};
  }
  return {type_, bytes_, 0};
}

// The check of a page limits chains of offsets, but a hand-made schema can put dozens of structs
// between one offset and the next.
Value Value::inner(const TypeRecord& type, const std::byte* bytes) const {
  Value value = depth_ < deepest ? Value(*schema_, type, bytes) : Value();
  value.depth_ = depth_ + 1;
  return value;
}

Value::Member Value::field(const detail::FieldRecord& record, const std::byte* owner) const {
  return {record.name.of(schema_->text), inner(schema_->types[record.type], owner + record.offset)};
}

Value::Member Value::member(std::size_t index) const {
  if (type_ == nullptr || index >= size()) {
    return {};
  }
  if (kind() == Kind::flags) {
    const std::uint64_t bit = (load_unsigned(bytes_, type_->size) >> index) & 1U;
    return {type_->members.of(schema_->constants)[index].name.of(schema_->text),
            inner(flag_type, &truth_values[bit])};
  }
  if (kind() == Kind::list || kind() == Kind::map) {
    const TypeRecord& element = *schema_->element_of(*type_);
    const std::byte* item = list_at(bytes_).data() + index * element.size;
    if (kind() == Kind::list) {
      return {{}, inner(element, item)};
    }
    return {text_at(item), field(element.members.of(schema_->fields)[1], item).value};
  }
  const TypeRecord* owner = type_;
  for (; index >= owner->members.count; owner = schema_->element_of(*owner)) {
    index -= owner->members.count;
  }
  return field(owner->members.of(schema_->fields)[index], bytes_);
}

Value Value::at(std::size_t index) const {
  return member(index).value;
}

std::string_view Value::name_at(std::size_t index) const {
  return member(index).name;
}

Value Value::operator[](std::string_view name) const {
  if (kind() == Kind::structure || kind() == Kind::object) {
    for (const TypeRecord* type = type_; type != nullptr; type = schema_->element_of(*type)) {
      for (const detail::FieldRecord& record : type->members.of(schema_->fields)) {
        if (record.name.of(schema_->text) == name) {
          return field(record, bytes_).value;
        }
      }
    }
    return {};
  }
  if (kind() == Kind::list) {
    return {};
  }
  // A map's keys are sorted, so they are searched by halves. Flags are few, and are in the order of
  // their bits.
  std::size_t index = 0;
  if (kind() == Kind::map) {
    index = detail::first_where(size(), [&](std::size_t each) { return name_at(each) >= name; });
  } else {
    while (index < size() && name_at(index) != name) {
      ++index;
    }
  }
  const Member found = member(index);
  return found.name == name ? found.value : Value();
}

}  // namespace worldbake
