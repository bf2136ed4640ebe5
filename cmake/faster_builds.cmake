# Ways to a quicker build that leave its result the same.

if(PROJECT_IS_TOP_LEVEL)
  find_program(WORLDBAKE_CCACHE ccache)
  if(WORLDBAKE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without these settings ccache passes over whatever uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env
      CCACHE_SLOPPINESS=pch_defines,time_macros "${WORLDBAKE_CCACHE}")
    add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  endif()

  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=mold WORLDBAKE_HAS_MOLD)
  endif()
  if(WORLDBAKE_HAS_MOLD)
    # Left to fork, mold may still hold a program open when the build goes on to run it.
    add_link_options(-fuse-ld=mold LINKER:--no-fork)
  endif()
endif()

# worldbake_join_sources(<target> ["<folder> <folder>..."]...)
#
# Compiles many of a target's sources as one unit, so that the headers and templates which they share
# are compiled once. Each quoted list of top folders makes one unit, and all the other sources make
# one more. Private names must therefore differ within a unit. A source with flags of its own stays
# apart, and -DCMAKE_UNITY_BUILD=OFF keeps them all apart.
function(worldbake_join_sources target)
  if(DEFINED CMAKE_UNITY_BUILD AND NOT CMAKE_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  # GCC would otherwise spend a tenth of its time on such a unit collecting garbage. This is in KiB.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1048576>)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP rest)
  foreach(folders IN LISTS ARGN)
    string(REPLACE " " "|" pattern "^(\\./)?(${folders})/")
    string(MAKE_C_IDENTIFIER "${folders}" group)
    set(members ${sources})
    list(FILTER members INCLUDE REGEX "${pattern}")
    set_source_files_properties(${members} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# worldbake_keep_apart(<pattern>...)
#
# Leaves sources out of the joined units. A linker takes or leaves a whole unit, so in the libraries
# that a game links, this is for every source that some games do without.
function(worldbake_keep_apart)
  file(GLOB sources ${ARGN})
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# worldbake_keep_small(PATTERN...)
#
# Optimises sources for size. This is for code that every game links, and runs only as it opens a
# world or a level.
function(worldbake_keep_small)
  file(GLOB sources ${ARGN})
  set_source_files_properties(${sources} PROPERTIES
    COMPILE_OPTIONS $<$<NOT:$<OR:$<CXX_COMPILER_ID:MSVC>,$<CONFIG:Debug>>>:-Os>
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# For code that takes longer to optimise than it will ever take to run.
set(worldbake_cold_code $<$<NOT:$<OR:$<CXX_COMPILER_ID:MSVC>,$<CONFIG:Debug>>>:-O1>)

# For code on which a bake spends its time. GCC would soon stop inlining in so large a unit.
set(worldbake_hot_code $<$<NOT:$<OR:$<CXX_COMPILER_ID:MSVC>,$<CONFIG:Debug>>>:-O3>
  $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
# On x86, GCC would clear each large struct with `rep stos`, which is slow to start.
# .ci/tidy would pass the spelling with `-m` on to Clang, which has no such flag.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  list(APPEND worldbake_hot_code --machine-stringop-strategy=libcall)
endif()

# Lists for target_precompile_headers. None of our own headers is in them, so an edit to one
# rebuilds only the files that include it.
set(worldbake_runtime_headers
  <algorithm> <array> <atomic> <bit> <cmath> <cstring> <iterator> <limits> <memory> <optional> <span> <string_view> <utility>)
set(worldbake_baker_headers ${worldbake_runtime_headers}
  <charconv> <deque> <filesystem> <functional> <map> <mutex>
  <set> <string> <unordered_map> <vector> <fmt/format.h> <tsl/robin_map.h>)
set(worldbake_test_headers ${worldbake_baker_headers}
  <fstream> <random> <gmock/gmock.h> <gtest/gtest.h> <nlohmann/json.hpp>)
