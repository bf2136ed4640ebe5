#include "baker/model/schema/schema.hpp"

#include <fmt/core.h>

namespace worldbake::baker {
namespace {

std::string_view noun_for(Kind kind) {
  switch (kind) {
    case Kind::object:
      return "a type";
    case Kind::structure:
      return "a struct";
    case Kind::enumeration:
      return "an enum";
    default:
      return "a set of flags";
  }
}

}  // namespace

const Type* Schema::find(const Mention& name, Kind kind, Diagnostics& diagnostics) const {
  const Type* type = declared.find(name, diagnostics).value_or(nullptr);
  if (type != nullptr && type->kind != kind) {
    diagnostics.error(name.place,
                      fmt::format("{} is {}, but {} is needed here", quote(name.name),
                                  noun_for(type->kind), noun_for(kind)),
                      {{type->place, "declared here"}});
    return nullptr;
  }
  if (type == nullptr && diagnostics.should_report_unknown(name.name, name.place)) {
    Suggestion suggestion(name.name);
    declared.suggest(suggestion, [&](const Type* each) { return each->kind == kind; });
    diagnostics.error(name.place,
                      fmt::format("unknown {} {}{}", kind == Kind::object ? "type" : "struct",
                                  quote(name.name), suggestion.hint()));
  }
  return type;
}

}  // namespace worldbake::baker
