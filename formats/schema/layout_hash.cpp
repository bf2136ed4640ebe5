#include "formats/schema/layout_hash.hpp"

#include <cassert>

#include "formats/hashing/hash.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::detail {
namespace {

std::span<const FieldRecord> fields_of(const SchemaView& schema, const TypeRecord& type) {
  const bool has_fields = type.kind == Kind::structure || type.kind == Kind::object;
  return has_fields ? type.members.of(schema.fields) : std::span<const FieldRecord>();
}

/// The hash of one type's own record, in which other types count by name alone.
std::uint64_t own_hash(const SchemaView& schema, std::uint32_t index,
                       std::span<const EarlierType> naming) {
  const auto name_of = [&](std::uint32_t other) {
    const EarlierType* earlier =
        find_sorted(naming, other, [](const EarlierType& each) { return each.type; });
    return earlier != nullptr ? earlier->name_hash : schema.types[other].name_hash;
  };
  const TypeRecord& type = schema.types[index];
  Hasher hasher;
  hasher.add(name_of(index));
  hasher.add(static_cast<std::uint64_t>(type.kind));
  hasher.add(type.size);
  hasher.add(type.alignment);
  hasher.add(type.element != no_index ? name_of(type.element) : 0);
  for (const FieldRecord& field : fields_of(schema, type)) {
    hasher.add(hash(field.name.of(schema.text)));
    hasher.add(name_of(field.type));
    hasher.add(field.offset);
  }
  if (type.kind == Kind::enumeration || type.kind == Kind::flags) {
    for (const ConstantRecord& constant : type.members.of(schema.constants)) {
      hasher.add(hash(constant.name.of(schema.text)));
      hasher.add(static_cast<std::uint32_t>(constant.value));
    }
  }
  return hasher.result();
}

}  // namespace

LayoutHasher::LayoutHasher(const SchemaView& schema, std::span<std::byte> scratch,
                           std::span<const EarlierType> naming)
    : schema_(schema), slots_(reinterpret_cast<Slot*>(scratch.data())) {
  static_assert(sizeof(Slot) == scratch_per_type);
  assert(scratch.size() >= schema.types.size() * sizeof(Slot));
  for (std::uint32_t type = 0; type < schema.types.size(); ++type) {
    slots_[type] = {own_hash(schema, type, naming), no_index, no_index};
  }
}

// A sum does not depend on the order of the walk, and so copes with types that hold themselves. It
// also lets an object type start from its base's sum, and add only what that has not reached.
std::uint64_t LayoutHasher::layout_hash(std::uint32_t type) {
  const TypeRecord& own = schema_.types[type];
  const bool is_derived = own.kind == Kind::object && own.element != no_index;
  std::uint64_t sum = is_derived ? slots_[own.element].hash : 0;
  std::uint32_t to_visit = no_index;
  const auto is_counted = [&](std::uint32_t by) {
    return by == type || (is_derived && by < type && type - by < schema_.types[by].family_size);
  };
  const auto reach = [&](std::uint32_t other) {
    if (other != no_index && !is_counted(slots_[other].reached_from)) {
      slots_[other].reached_from = type;
      slots_[other].next_to_visit = to_visit;
      to_visit = other;
      sum += slots_[other].hash;
    }
  };
  for (reach(type); to_visit != no_index;) {
    const TypeRecord& record = schema_.types[to_visit];
    to_visit = slots_[to_visit].next_to_visit;
    if (record.kind != Kind::ref && record.kind != Kind::prefab) {
      reach(record.element);
    }
    for (const FieldRecord& field : fields_of(schema_, record)) {
      reach(field.type);
    }
  }
  if (own.kind == Kind::object) {
    slots_[type].hash = sum;
  }
  return sum;
}

}  // namespace worldbake::detail
