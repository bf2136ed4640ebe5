# This is share/worldbake/CMakeLists.txt in an archive. It builds the runtime with the zstd and xxHash
# that are beside it, unless the game has targets of its own for them.
cmake_minimum_required(VERSION 3.22)
project(worldbake_bundled_runtime LANGUAGES C CXX)

set(WORLDBAKE_ZSTD_SOURCES "${CMAKE_CURRENT_SOURCE_DIR}/zstd")
set(WORLDBAKE_XXHASH_INCLUDE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/xxhash")
set(WORLDBAKE_RUNTIME_ONLY ON)
add_subdirectory(source)

file(GLOB program "${CMAKE_CURRENT_SOURCE_DIR}/../../bin/worldbake" "${CMAKE_CURRENT_SOURCE_DIR}/../../bin/worldbake.exe")
add_executable(worldbake::worldbake IMPORTED GLOBAL)
set_target_properties(worldbake::worldbake PROPERTIES IMPORTED_LOCATION "${program}")
