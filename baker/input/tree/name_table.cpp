#include "baker/input/tree/name_table.hpp"

#include <fmt/format.h>

namespace worldbake::baker {

void report_earlier_name_clash(const Mention& earlier, Location other, bool other_is_earlier,
                               Diagnostics& diagnostics) {
  diagnostics.error_once(earlier.place,
                         fmt::format("the earlier name {} in 'was' is {}", quote(earlier.name),
                                     other_is_earlier ? "claimed twice" : "still in use"),
                         {{other, other_is_earlier ? "also claimed here" : "in use here"}});
}

void warn_of_earlier_name(const Mention& used, std::string_view current, Diagnostics& diagnostics) {
  diagnostics.warning(Warning::earlier_name, used.place,
                      fmt::format("{} has been renamed to {}", quote(used.name), quote(current)));
}

}  // namespace worldbake::baker
