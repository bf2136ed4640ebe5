# What find_package(worldbake) reads.

if(CMAKE_VERSION VERSION_LESS 3.22)
  set(worldbake_NOT_FOUND_MESSAGE "worldbake needs CMake 3.22 or later.")
  set(worldbake_FOUND FALSE)
  return()
endif()

include(CMakeFindDependencyMacro)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/worldbake_find_zstd.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/worldbake-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/worldbake_add_world.cmake")
