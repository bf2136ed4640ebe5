#include <set>
#include <vector>

#include <fmt/core.h>

#include "baker/model/schema/schema_reader.hpp"

namespace worldbake::baker {
namespace {

/// A field whose declaration is wrong may have been meant to hold a ref.
bool may_hold_ref(const Field& field) {
  std::set<const Type*> seen;
  for (std::vector<const Field*> pending{&field}; !pending.empty();) {
    const Type* declared = pending.back()->type;
    pending.pop_back();
    if (declared == nullptr) {
      return true;
    }
    const Type& type = declared->innermost();
    if (type.kind == Kind::ref || type.is_broken) {
      return true;
    }
    if (seen.insert(&type).second) {
      pending.insert(pending.end(), type.fields.begin(), type.fields.end());
    }
  }
  return false;
}

}  // namespace

void check_hard_fields(const Schema& schema, Diagnostics& diagnostics) {
  for (const Field& field : schema.fields) {
    if (field.is_hard && !may_hold_ref(field)) {
      diagnostics.warning(field.place,
                          fmt::format("{} is hard, which has no effect, since {} holds no ref",
                                      field.label, field.type->name));
    }
  }
}

}  // namespace worldbake::baker
