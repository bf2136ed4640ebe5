#pragma once

// The views of a landscape read their objects by name, so that they need no generated code, and no
// hand-made file can make them misread.

#include <cstdint>
#include <span>
#include <string_view>

#include "formats/exact_math.hpp"
#include "formats/landscape/type_names.hpp"
#include "worldbake/object.hpp"

namespace worldbake::detail {

/// The items of a list, which are none unless they are numbers of that kind.
template <class Number>
std::span<const Number> numbers_in(const Value& list, Kind kind) {
  if (list.kind() != Kind::list || list.at(0).place().data != list.place().data ||
      list.at(0).kind() != kind) {
    return {};
  }
  return {static_cast<const Number*>(list.place().data), list.place().count};
}

inline double number_in(const Value& value) {
  return value.as_double().value_or(0);
}

inline std::string_view text_in(const Value& value) {
  return value.as_string().value_or("");
}

inline Id id_in(const Value& value) {
  return value.as_id().value_or(Id());
}

/// Why an object is not one of the type that a view needs.
inline Status not_of_type(const Object& object, std::string_view type) {
  return Status(object ? Code::wrong_type : object.status().code(), type);
}

}  // namespace worldbake::detail
