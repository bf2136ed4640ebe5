#include "formats/saves/scene_figures.hpp"

#include <algorithm>

#include "formats/saves/scene_plan.hpp"

namespace worldbake::detail {

std::optional<SceneFigures> SceneFigures::open(const Head& manifest, const SchemaView& schema) {
  const auto records = manifest.table<SceneRecord>(Tag::scene);
  const auto counts = manifest.table<TypeCount>(Tag::type_counts);
  const auto is_object = [](const TypeRecord& type) { return type.kind == Kind::object; };
  if (records.empty() || counts.size() != records[0].object_type_count ||
      counts.size() > schema.types.size() ||
      std::ranges::any_of(schema.types.subspan(counts.size()), is_object) ||
      plan::slot_count(records[0]) >= no_index || records[0].state_size > plan::largest_state ||
      !(records[0].cell_size > 0)) {
    return std::nullopt;
  }
  return SceneFigures{records[0], counts};
}

}  // namespace worldbake::detail
