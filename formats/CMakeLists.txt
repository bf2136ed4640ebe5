find_path(WORLDBAKE_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(worldbake_formats STATIC
  file/container.cpp
  file/file_name.cpp
  hashing/hash.cpp
  page/page_arrays.cpp
  page/transpose.cpp
  schema/layout_hash.cpp
  schema/schema_check.cpp
  schema/schema_view.cpp)
worldbake_make_embeddable(worldbake_formats)
target_include_directories(worldbake_formats SYSTEM PRIVATE "${WORLDBAKE_XXHASH_INCLUDE_DIR}")
