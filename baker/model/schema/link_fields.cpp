#include <set>
#include <vector>

#include <fmt/format.h>

#include "baker/model/schema/schema_reader.hpp"

namespace worldbake::baker {
namespace {

/// A field whose declaration is wrong may have been meant to hold that kind.
bool may_hold(const Field& field, Kind kind) {
  std::set<const Type*> seen;
  for (std::vector<const Field*> pending{&field}; !pending.empty();) {
    const Type* declared = pending.back()->type;
    pending.pop_back();
    if (declared == nullptr) {
      return true;
    }
    const Type& type = declared->innermost();
    if (type.kind == kind || type.is_broken) {
      return true;
    }
    if (seen.insert(&type).second) {
      pending.insert(pending.end(), type.fields.begin(), type.fields.end());
    }
  }
  return false;
}

}  // namespace

void check_link_fields(const Schema& schema, Diagnostics& diagnostics) {
  for (const Field& field : schema.fields) {
    if (field.is_hard && !may_hold(field, Kind::ref)) {
      diagnostics.warning(Warning::no_effect, field.place,
                          fmt::format("{} is hard, which has no effect, since {} holds no ref",
                                      field.label, field.type->name));
    }
    if (field.is_on_demand && !may_hold(field, Kind::resource)) {
      diagnostics.warning(
          Warning::no_effect, field.place,
          fmt::format(
              "{} loads on demand, which has no effect, since {} holds no resource{}", field.label,
              field.type->name,
              may_hold(field, Kind::prefab) ? "; give the prefab 'spawnable: on_demand'" : ""));
    }
  }
}

}  // namespace worldbake::baker
