#include "baker/model/values/gaps.hpp"

#include <string>
#include <vector>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"

namespace worldbake::baker {
namespace {

constexpr std::size_t most_named = 8;

struct Gaps {
  std::vector<std::string> paths;
  const Field* first = nullptr;

  void find(Value value, const Type& declared, const std::string& path) {
    const Type& type = declared.required();
    const std::span<const Value> items = value.items();
    for (std::size_t index = 0; index < items.size() && paths.size() < most_named; ++index) {
      const Value item = items[index];
      if (!item.has_gaps()) {
        continue;
      }
      if (type.kind == Kind::map) {
        find(item.items()[1], type.item(), path + "[" + quote(item.items()[0].bytes()) + "]");
        continue;
      }
      const Field& field = *type.fields[index];
      const std::string inner = fmt::format("{}.{}", path, field.name);
      if (item.is_missing()) {
        paths.push_back(inner);
        first = first != nullptr ? first : &field;
      } else {
        find(item, *field.type, inner);
      }
    }
  }
};

}  // namespace

void report_gaps(Value value, const Type& type, Location place, Diagnostics& diagnostics,
                 std::span<const Note> more_notes) {
  if (!value.has_gaps() || !diagnostics.has_room_for(place)) {
    return;
  }
  Gaps gaps;
  gaps.find(value, type, type.required().name);
  const std::vector<std::string_view> paths(gaps.paths.begin(), gaps.paths.end());
  std::vector<Note> notes{{gaps.first->place, "declared here, with no default"}};
  notes.insert(notes.end(), more_notes.begin(), more_notes.end());
  diagnostics.error(place, listed(paths) + (paths.size() == 1 ? " needs a value" : " need values"),
                    notes);
}

}  // namespace worldbake::baker
