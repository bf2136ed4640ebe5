cmake_minimum_required(VERSION 3.22)
project(worldbake
  VERSION 0.1.0
  DESCRIPTION "Bakes YAML worlds into chunks that stream into one buffer"
  LANGUAGES CXX)

option(WORLDBAKE_RUNTIME_ONLY "Build only what a game links, which needs just zstd and xxHash" OFF)
option(WORLDBAKE_BUILD_TESTS "Build the tests and the samples" ${PROJECT_IS_TOP_LEVEL})
option(WORLDBAKE_BUILD_SAMPLES "Build the samples even without the tests" OFF)
option(WORLDBAKE_BUILD_BENCHMARKS "Build the benchmarks, which need their peers" OFF)
option(WORLDBAKE_BUILD_SHARED "Build the C interface as a shared library too" ${PROJECT_IS_TOP_LEVEL})
option(WORLDBAKE_INSTALL "Add the rules for installing worldbake" ${PROJECT_IS_TOP_LEVEL})
option(WORLDBAKE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
set(WORLDBAKE_SANITIZERS "" CACHE STRING "A value for -fsanitize, such as address,undefined")

include(cmake/build_settings.cmake)
include(cmake/embed_files.cmake)
include(cmake/faster_builds.cmake)
include(cmake/worldbake_add_world.cmake)

# Only xxHash's header is used. An engine's own comes first.
if(TARGET xxHash::xxhash)
  set(WORLDBAKE_XXHASH_INCLUDE_DIR "$<TARGET_PROPERTY:xxHash::xxhash,INTERFACE_INCLUDE_DIRECTORIES>")
else()
  find_path(WORLDBAKE_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
endif()

add_subdirectory(formats)
add_subdirectory(runtime-loader)

if(NOT WORLDBAKE_RUNTIME_ONLY)
  add_subdirectory(baker)
  add_subdirectory(cli)
  if(WORLDBAKE_BUILD_TESTS OR WORLDBAKE_BUILD_SAMPLES)
    enable_language(C)
    enable_testing()
    add_subdirectory(samples)
  endif()
  if(WORLDBAKE_BUILD_TESTS)
    add_subdirectory(tests)
  endif()
endif()

if(WORLDBAKE_INSTALL)
  include(cmake/install.cmake)
endif()
