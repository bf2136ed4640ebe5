#include "worldbake/detail/schema_records.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::detail {

std::uint32_t SchemaView::find(std::uint64_t name_hash) const {
  const TypeKey* key =
      find_sorted(keys, name_hash, [](const TypeKey& each) { return each.name_hash; });
  return key != nullptr ? key->type : no_index;
}

const ConstantRecord* SchemaView::find_constant(const TypeRecord& type, std::int32_t value) const {
  const std::span<const ConstantRecord> members = type.members.of(constants);
  const auto guess = static_cast<std::uint32_t>(value);  // Most enums count from zero.
  if (guess < members.size() && members[guess].value == value) {
    return &members[guess];
  }
  return find_sorted(members, value, [](const ConstantRecord& each) { return each.value; });
}

}  // namespace worldbake::detail
