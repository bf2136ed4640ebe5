include("${PROJECT_SOURCE_DIR}/cmake/worldbake_find_zstd.cmake")

add_library(worldbake_runtime STATIC
  decoding/baked_file.cpp
  decoding/decoder.cpp
  decoding/page_check.cpp
  files/folder_files.cpp
  files/memory_files.cpp
  memory/stack.cpp
  reading/group_cursor.cpp
  reading/level.cpp
  reading/object.cpp
  reading/value.cpp
  world/chunk_stack.cpp
  world/directory.cpp
  world/id_index.cpp
  world/loaded_level.cpp
  world/manifest.cpp
  world/required_bytes.cpp
  world/stack_loader.cpp
  world/status.cpp
  world/world.cpp
  world/world_state.cpp)
add_library(worldbake::runtime ALIAS worldbake_runtime)
worldbake_make_embeddable(worldbake_runtime)
target_compile_definitions(worldbake_runtime PRIVATE _FILE_OFFSET_BITS=64)
target_link_libraries(worldbake_runtime PUBLIC worldbake_formats PRIVATE worldbake::zstd)
