# Defines worldbake::zstd. The runtime gives zstd its memory, which zstd supports only when it is
# linked statically, so that is preferred.
if(NOT TARGET worldbake::zstd)
  find_path(WORLDBAKE_ZSTD_INCLUDE_DIR zstd.h REQUIRED)
  find_library(WORLDBAKE_ZSTD_LIBRARY NAMES libzstd.a zstd_static zstd REQUIRED)
  add_library(worldbake::zstd UNKNOWN IMPORTED GLOBAL)
  set_target_properties(worldbake::zstd PROPERTIES
    IMPORTED_LOCATION "${WORLDBAKE_ZSTD_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${WORLDBAKE_ZSTD_INCLUDE_DIR}")
endif()
