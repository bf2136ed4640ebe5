find_program(WORLDBAKE_FLATC flatc REQUIRED)
find_program(WORLDBAKE_CAPNP capnp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(worldbake_capnp REQUIRED IMPORTED_TARGET capnp)

worldbake_add_benchmark(peers benchmark_schema PkgConfig::worldbake_capnp)

add_custom_command(OUTPUT chunk_generated.h chunk.capnp.h chunk.capnp.c++
  COMMAND "${WORLDBAKE_FLATC}" --cpp "${one_cell}/peer/chunk.fbs"
  COMMAND "${WORLDBAKE_CAPNP}" compile -oc++:. "--src-prefix=${one_cell}/peer"
    "${one_cell}/peer/chunk.capnp"
  DEPENDS benchmark_one_cell ../make_world.py
  VERBATIM)
target_sources(peers_benchmark PRIVATE chunk_generated.h chunk.capnp.c++)
set_source_files_properties(chunk.capnp.c++ PROPERTIES COMPILE_OPTIONS -w)
target_include_directories(peers_benchmark SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
