include("${PROJECT_SOURCE_DIR}/cmake/worldbake_find_zstd.cmake")

worldbake_list_sources(sources .)
list(FILTER sources EXCLUDE REGEX "^(\\./)?(c|objects)/")
add_library(worldbake_runtime STATIC ${sources})
add_library(worldbake::runtime ALIAS worldbake_runtime)
worldbake_make_embeddable(worldbake_runtime)
worldbake_join_sources(worldbake_runtime overlays)
worldbake_keep_apart(decoding/unit_search.cpp files/*.cpp landscape/*.cpp reading/*.cpp resources/*.cpp
  streaming/uploader.cpp world/readiness.cpp world/reloading.cpp
  world/resource_reader.cpp world/status.cpp world/tickets.cpp)
worldbake_keep_small(decoding/fragment_reader.cpp decoding/whole_head.cpp level/manifest.cpp
  world/level_place.cpp world/world_state.cpp world/required_bytes.cpp)
target_compile_definitions(worldbake_runtime PRIVATE _FILE_OFFSET_BITS=64)
target_precompile_headers(worldbake_runtime PRIVATE ${worldbake_runtime_headers})
target_link_libraries(worldbake_runtime PUBLIC worldbake_formats PRIVATE worldbake::zstd)

add_subdirectory(objects)
add_subdirectory(c)
