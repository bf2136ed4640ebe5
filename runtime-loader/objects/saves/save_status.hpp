#pragma once

#include "formats/saves/save_file.hpp"
#include "worldbake/status.hpp"

namespace worldbake::detail {

inline Code code_of(const SaveFile& save) {
  constexpr Code by_fault[] = {Code::ok, Code::not_a_save, Code::newer_format, Code::file_too_short,
                               Code::damaged};
  return by_fault[static_cast<std::size_t>(save.fault())];
}

}  // namespace worldbake::detail
