#include "baker/model/levels/chunk_summary.hpp"

#include <algorithm>

namespace worldbake::baker {

bool has_saved_fields(const Type& type, tsl::robin_pg_map<const Type*, bool>& known) {
  if (const auto found = known.find(&type); found != known.end()) {
    return found->second;
  }
  const bool has = std::ranges::any_of(type.fields, [&](const Field* field) {
    return field->is_saved || has_saved_fields(*field->type, known);
  });
  known.emplace(&type, has);
  return has;
}

std::vector<std::uint64_t> ChunkSummary::ids() const {
  std::vector<std::uint64_t> all;
  for (const TypeGroup& group : groups) {
    all.insert(all.end(), group.ids.begin(), group.ids.end());
  }
  return all;
}

std::uint32_t ChunkSummary::named_count() const {
  std::size_t count = 0;
  for (const TypeGroup& group : groups) {
    count += group.ids.size();
  }
  return static_cast<std::uint32_t>(count);
}

std::uint32_t ChunkSummary::object_count() const {
  std::uint32_t count = named_count();
  for (const TypeGroup& group : groups) {
    count += group.scenery_count;
  }
  return count;
}

}  // namespace worldbake::baker
