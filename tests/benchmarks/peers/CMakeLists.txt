find_package(yaml-cpp REQUIRED)
find_program(WORLDBAKE_FLATC flatc REQUIRED)

worldbake_add_benchmark(peers
  benchmark_schema worldbake::zstd
  $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

add_custom_command(OUTPUT chunk_generated.h
  COMMAND "${WORLDBAKE_FLATC}" --cpp "${one_cell}/peer/chunk.fbs"
  DEPENDS benchmark_one_cell ../make_world.py
  VERBATIM)
target_sources(peers_benchmark PRIVATE chunk_generated.h)
target_include_directories(peers_benchmark SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
