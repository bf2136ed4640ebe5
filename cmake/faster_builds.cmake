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

# Compiles the sources in each of a target's folders as one unit, so that the headers which they share
# are read and instantiated once. Private names must therefore differ within a folder. A source with
# flags of its own stays apart, and -DCMAKE_UNITY_BUILD=OFF keeps them all apart.
#
# The libraries that a game links are never joined, since a linker takes or leaves a whole unit.
function(worldbake_join_sources target)
  if(DEFINED CMAKE_UNITY_BUILD AND NOT CMAKE_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${target}/${folder}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Lists for target_precompile_headers. None of our own headers is in them, so an edit to one
# rebuilds only the files that include it.
set(worldbake_runtime_headers
  <algorithm> <array> <atomic> <bit> <iterator> <optional> <span> <string_view> <utility>)
set(worldbake_baker_headers ${worldbake_runtime_headers}
  <charconv> <cmath> <deque> <filesystem> <functional> <map> <memory> <mutex>
  <set> <string> <unordered_map> <vector> <fmt/core.h> <tsl/robin_map.h>)
set(worldbake_test_headers ${worldbake_baker_headers}
  <fstream> <random> <gmock/gmock.h> <gtest/gtest.h> <nlohmann/json.hpp>)
