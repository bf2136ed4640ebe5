#include "worldbake/object.hpp"

#include <algorithm>

#include "formats/hashing/hash.hpp"
#include "runtime-loader/level/mismatch.hpp"

namespace worldbake {
namespace detail {
namespace {

TypeMatch family_at(const SchemaView& schema, std::uint32_t index) {
  const TypeRecord& type = schema.types[index];
  return {index, type.kind == Kind::object ? type.family_size : 1, Code::ok};
}

TypeMatch family_of(const SchemaView* schema, std::uint64_t name_hash) {
  const std::uint32_t index = schema != nullptr ? schema->find(name_hash) : no_index;
  return index != no_index ? family_at(*schema, index) : TypeMatch();
}

/// A file chooses its hashes, but a digest comes from the very tables that pages are checked with.
bool has_expected_digest(const SchemaView& schema, std::uint32_t type,
                         const Expectation& expected) {
  return (type < schema.digests.size() && schema.digests[type] == expected.digest) ||
         expected.digest == LayoutDigest();
}

}  // namespace

TypeMatch match_named(const SchemaView* schema, std::string_view type) {
  return family_of(schema, hash(type));
}

TypeMatch match_type(const SchemaView* schema, const Expectation& expected) {
  const TypeMatch family = family_of(schema, expected.name_hash);
  bool is_known = family.count != 0;
  if (schema == nullptr ||
      (is_known && schema->types[family.first].layout_hash == expected.layout_hash &&
       has_expected_digest(*schema, family.first, expected))) {
    return family;
  }
  for (const EarlierType& earlier : schema->earlier_types) {
    if (earlier.name_hash == expected.name_hash && earlier.layout_hash == expected.layout_hash &&
        has_expected_digest(*schema, earlier.type, expected)) {
      return family_at(*schema, earlier.type);
    }
    is_known = is_known || earlier.name_hash == expected.name_hash;
  }
  if (is_known && schema->mismatch != nullptr) {
    schema->mismatch->expected.store(&expected, std::memory_order_relaxed);
  }
  return {0, 0, is_known ? Code::layout_mismatch : Code::ok};
}

}  // namespace detail

bool Object::has_tag(Id tag) const {
  const std::span<const Id> all = tags();
  return std::ranges::find(all, tag) != all.end();
}

std::string_view Object::type_name() const {
  return fields().type_name();
}

bool Object::is(std::string_view type_name) const {
  return detail::match_named(place_.schema, type_name).includes(place_.group->type_index);
}

Value Object::fields() const {
  if (!*this) {
    return {};
  }
  return {*place_.schema, place_.schema->types[place_.group->type_index], field_bytes()};
}

Value Object::component(std::string_view name) const {
  const detail::TypeMatch match = detail::match_named(place_.schema, name);
  const std::byte* found = detail::find_component(place_, match);
  return found != nullptr ? Value(*place_.schema, place_.schema->types[match.first], found)
                          : Value();
}

Value Object::component_at(std::size_t index) const {
  if (index >= component_count()) {
    return {};
  }
  const detail::ComponentRecord& component = component_records()[index];
  const detail::RunRecord& run = place_.page->runs()[component.run];
  return {*place_.schema, place_.schema->types[run.type_index],
          place_.page->bytes() + run.offset_of(component.index)};
}

const std::byte* detail::find_component(const ObjectPlace& place, TypeMatch match) {
  for (const ComponentRecord& component : Object(place).component_records()) {
    const RunRecord& run = place.page->runs()[component.run];
    if (match.includes(run.type_index)) {
      return place.page->bytes() + run.offset_of(component.index);
    }
  }
  return nullptr;
}

}  // namespace worldbake
