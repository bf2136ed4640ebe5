#include "baker/model/schema/schema.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace worldbake::baker {
namespace {

std::string_view noun_for(Kind kind) {
  if (detail::category_of(kind) == Category::record) {
    return kind == Kind::object ? "a type" : "a struct";
  }
  return kind == Kind::enumeration ? "an enum" : "a set of flags";
}

}  // namespace

IntegerRange range_of(const Type& type) {
  const std::uint64_t all_ones = ~std::uint64_t{0} >> (64 - 8 * type.size);
  if (detail::is_signed_integer(type.kind)) {
    return {{true, all_ones / 2 + 1}, {false, all_ones / 2}};
  }
  return {{}, {false, all_ones}};
}

IntegerRange range_of(const Type& type, const Field& field) {
  const auto [least, most] = range_of(type);
  return {std::clamp(field.min ? field.min->whole : least, least, most),
          std::clamp(field.max ? field.max->whole : most, least, most)};
}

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
