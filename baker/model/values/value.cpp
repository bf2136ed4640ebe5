#include "baker/model/values/value.hpp"

#include "baker/model/prefabs/written_object.hpp"
#include "baker/model/resources/resource_table.hpp"

namespace worldbake::baker {

std::uint64_t bits_of(Value value, Kind kind) {
  if (kind == Kind::prefab) {
    return id_of("", value.prefab().name.name).value;
  }
  return kind == Kind::resource ? value.resource().id.value : value.bits();
}

}  // namespace worldbake::baker
