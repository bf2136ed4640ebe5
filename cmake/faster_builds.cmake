# Ways to a quicker build that leave its result the same.

if(PROJECT_IS_TOP_LEVEL)
  find_program(WORLDBAKE_CCACHE ccache)
  if(WORLDBAKE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without these settings ccache passes over whatever uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env
      CCACHE_SLOPPINESS=pch_defines,time_macros "${WORLDBAKE_CCACHE}")
    add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  endif()

  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=mold WORLDBAKE_HAS_MOLD)
  if(WORLDBAKE_HAS_MOLD)
    # Left to fork, mold may still hold a program open when the build goes on to run it.
    add_link_options(-fuse-ld=mold LINKER:--no-fork)
  endif()
endif()

# Lists for target_precompile_headers. None of our own headers is in them, so an edit to one
# rebuilds only the files that include it.
set(worldbake_runtime_headers
  <algorithm> <array> <atomic> <bit> <iterator> <optional> <span> <string_view> <utility>)
set(worldbake_baker_headers ${worldbake_runtime_headers}
  <charconv> <cmath> <deque> <filesystem> <functional> <map> <memory> <mutex>
  <set> <string> <unordered_map> <vector> <fmt/core.h> <tsl/robin_map.h>)
set(worldbake_test_headers ${worldbake_baker_headers}
  <fstream> <random> <gmock/gmock.h> <gtest/gtest.h> <nlohmann/json.hpp>)
