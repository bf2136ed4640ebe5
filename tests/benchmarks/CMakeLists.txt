find_package(benchmark REQUIRED)

worldbake_list_sources(sources support)
add_library(worldbake_benchmark_support STATIC ${sources})
target_link_libraries(worldbake_benchmark_support
  PUBLIC worldbake_baker worldbake::runtime worldbake::zstd benchmark::benchmark
  # Its flags would turn optimisation off.
  INTERFACE $<LINK_ONLY:worldbake_test_support>)
target_precompile_headers(worldbake_benchmark_support PRIVATE ${worldbake_baker_headers})
set_source_files_properties(support/benchmark_world.cpp PROPERTIES COMPILE_DEFINITIONS
  "WORLDBAKE_MAKE_WORLD=\"${CMAKE_CURRENT_SOURCE_DIR}/make_world.py\"")
add_dependencies(worldbake_benchmark_support worldbake)

# A world of one cell gives the schemas. Link `benchmark_schema` to include "benchmark_schema.hpp".
set(one_cell "${CMAKE_CURRENT_BINARY_DIR}/one_cell")
add_custom_command(
  OUTPUT "${one_cell}/world/world.yaml" "${one_cell}/peer/chunk.fbs" "${one_cell}/peer/chunk.capnp"
  COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/make_world.py" "${one_cell}" --cells 1
  DEPENDS make_world.py
  VERBATIM)
add_custom_target(benchmark_one_cell DEPENDS "${one_cell}/world/world.yaml")
worldbake_add_world(benchmark_schema SOURCE "${one_cell}/world" DEPENDS benchmark_one_cell)

# Makes the program `${name}_benchmark` from the sources in the current folder.
function(worldbake_add_benchmark name)
  worldbake_list_sources(sources .)
  add_executable(${name}_benchmark ${sources})
  target_link_libraries(${name}_benchmark PRIVATE worldbake_benchmark_support ${ARGN})
  target_precompile_headers(${name}_benchmark REUSE_FROM worldbake_benchmark_support)
endfunction()

worldbake_add_subprojects()
