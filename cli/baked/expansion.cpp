#include "cli/baked/expansion.hpp"

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "cli/program/command.hpp"

namespace worldbake::cli {
namespace {

std::uint64_t most_values(const Object& object) {
  return baker::limits::expanded_nodes +
         baker::limits::expansion_factor * object.place().page->size;
}

}  // namespace

Expansion::Expansion(const Object& object) : object_(object), left_(most_values(object)) {}

void Expansion::refuse() const {
  throw BadInput("worldbake",
                 fmt::format("an object of type {} expands past the limit of {} that a tool shows",
                             baker::quote(object_.type_name()),
                             baker::counted(most_values(object_), "value")));
}

}  // namespace worldbake::cli
