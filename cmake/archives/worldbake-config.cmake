# What find_package(worldbake) reads in a self-contained archive. No built library would suit every
# compiler, so the game's own build compiles the runtime.

if(CMAKE_VERSION VERSION_LESS 3.22)
  set(worldbake_NOT_FOUND_MESSAGE "worldbake needs CMake 3.22 or later.")
  set(worldbake_FOUND FALSE)
  return()
endif()

if(NOT TARGET worldbake::runtime)
  add_subdirectory("${CMAKE_CURRENT_LIST_DIR}/../../../share/worldbake"
    "${CMAKE_BINARY_DIR}/worldbake-runtime" EXCLUDE_FROM_ALL)
endif()
