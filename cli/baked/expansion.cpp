#include "cli/baked/expansion.hpp"

#include <fmt/core.h>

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

void Expansion::refuse(std::size_t depth) const {
  throw BadInput("worldbake",
                 fmt::format("an object of type {} {}", baker::quote(object_.type_name()),
                             depth > deepest ? "has a value that holds itself (damaged)"
                                             : "expands past the limit of " +
                                                   baker::counted(most_values(object_), "value") +
                                                   " that a tool shows"));
}

}  // namespace worldbake::cli
