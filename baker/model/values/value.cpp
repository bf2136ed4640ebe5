#include "baker/model/values/value.hpp"

#include "baker/model/prefabs/written_object.hpp"
#include "baker/model/resources/resource_table.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::baker {

Value value_in(Value map, std::string_view key) {
  const Value* entry = detail::find_sorted(map.items(), key, key_of_entry);
  return entry != nullptr ? entry->items()[1] : Value();
}

std::uint64_t bits_of(Value value, Kind kind) {
  if (kind == Kind::prefab) {
    return id_of("", value.prefab().name.name).value;
  }
  return kind == Kind::resource ? value.resource().id.value : value.bits();
}

}  // namespace worldbake::baker
