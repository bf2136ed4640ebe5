find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)
include(install_tests.cmake)

# This replaces `malloc` and slows it, so the benchmarks, which time peers that use it, do without.
add_library(worldbake_allocation_counter STATIC support/allocation_counter.cpp)
target_include_directories(worldbake_allocation_counter PRIVATE "${PROJECT_SOURCE_DIR}")

worldbake_list_sources(sources support)
list(FILTER sources EXCLUDE REGEX "allocation_counter")
add_library(worldbake_test_support STATIC ${sources})
worldbake_join_sources(worldbake_test_support)
target_link_libraries(worldbake_test_support
  PUBLIC worldbake_baker worldbake::objects GTest::gmock nlohmann_json::nlohmann_json)
target_link_libraries(worldbake_test_support PRIVATE worldbake_cli)
# Optimising GoogleTest's macros takes far longer than running them. What is tested is optimised.
target_compile_options(worldbake_test_support PUBLIC -O0)
target_precompile_headers(worldbake_test_support PRIVATE ${worldbake_test_headers})
set_source_files_properties(support/program.cpp PROPERTIES
  COMPILE_DEFINITIONS "WORLDBAKE_PROGRAM=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/worldbake\"")

set(worldbake_frozen "WORLDBAKE_FROZEN=\"${CMAKE_CURRENT_SOURCE_DIR}/compatibility/version_1\"")

# Makes the program `${label}_tests` from the remaining arguments. Its tests get that CTest label.
function(worldbake_add_tests label)
  add_executable(${label}_tests ${ARGN})
  worldbake_join_sources(${label}_tests)
  target_link_libraries(${label}_tests
    PRIVATE worldbake_test_support worldbake_allocation_counter GTest::gmock_main)
  target_precompile_headers(${label}_tests REUSE_FROM worldbake_test_support)
  gtest_discover_tests(${label}_tests PROPERTIES LABELS ${label} DISCOVERY_MODE PRE_TEST)
endfunction()

# `platforms` is a project of its own.
if(WORLDBAKE_BUILD_BENCHMARKS)
  worldbake_add_subprojects(EXCEPT platforms)
else()
  worldbake_add_subprojects(EXCEPT benchmarks platforms)
endif()
