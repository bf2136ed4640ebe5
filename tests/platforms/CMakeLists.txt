# The runtime and its tests for another platform. run.py builds this; nothing else does.
#
#   ZSTD      the folder lib of zstd's sources
#   HEADERS   a folder with fmt, nlohmann, xxHash and the headers that the host's build generated
cmake_minimum_required(VERSION 3.22)
project(worldbake_platform_tests LANGUAGES C CXX)

cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../..")
set(tests "${root}/tests")
set(CMAKE_CXX_STANDARD 20)
if(EMSCRIPTEN)
  add_compile_options(-pthread)
  add_link_options(-pthread -fwasm-exceptions -sNODERAWFS -sPROXY_TO_PTHREAD -sEXIT_RUNTIME
    -sINITIAL_MEMORY=1GB -sSTACK_SIZE=1MB -O1)
  set(exceptions -fwasm-exceptions)
else()
  add_link_options(-static)
endif()

set(WORLDBAKE_ZSTD_SOURCES "${ZSTD}")
set(WORLDBAKE_RUNTIME_ONLY ON CACHE BOOL "")
set(WORLDBAKE_WARNINGS_AS_ERRORS ON CACHE BOOL "")
set(WORLDBAKE_XXHASH_INCLUDE_DIR "${HEADERS}" CACHE PATH "")
add_subdirectory("${root}" worldbake)

file(GLOB versions RELATIVE "${tests}/compatibility" "${tests}/compatibility/version_*")
foreach(version IN LISTS versions)
  add_executable(client_${version} "${tests}/compatibility/${version}/client.cpp")
  target_link_libraries(client_${version} PRIVATE worldbake::objects)
endforeach()

add_compile_options(-O0 ${exceptions})
set(INSTALL_GTEST OFF CACHE BOOL "")
add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)

file(GLOB sources "${tests}/formats/*.cpp" "${tests}/baker/codegen/*.cpp"
  "${tests}/runtime-loader/*/*.cpp")
list(FILTER sources EXCLUDE REGEX "gen_command_test|tables_test|cut_heads_test|/c/(reading|views)_test")
foreach(name allocation_counter prefab_world scratch_folder test_land test_scene test_world)
  list(APPEND sources "${tests}/support/${name}.cpp")
endforeach()
add_executable(tests ${sources} host.cpp
  "${root}/baker/encoding/pages/lane_packer.cpp" "${root}/baker/encoding/pages/page_packer.cpp")
target_include_directories(tests PRIVATE "${root}")
target_include_directories(tests SYSTEM PRIVATE "${HEADERS}")
target_compile_definitions(tests PRIVATE FMT_HEADER_ONLY WORLDBAKE_WRAPS_MALLOC
  "WORLDBAKE_ARENA=\"${tests}/runtime-loader/objects/arena.yaml\""
  "WORLDBAKE_WORLDS=\"${tests}/baker/codegen/worlds\"")
target_precompile_headers(tests PRIVATE <filesystem> <random> <fmt/format.h> <gmock/gmock.h>)
target_link_libraries(tests PRIVATE worldbake::objects worldbake::c gmock_main)
target_link_options(tests PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
if(MINGW)
  target_compile_options(tests PRIVATE -Wa,-mbig-obj)
endif()
