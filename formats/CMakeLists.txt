find_path(WORLDBAKE_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

worldbake_list_sources(sources .)
add_library(worldbake_formats STATIC ${sources})
worldbake_make_embeddable(worldbake_formats)
target_include_directories(worldbake_formats SYSTEM PRIVATE "${WORLDBAKE_XXHASH_INCLUDE_DIR}")
