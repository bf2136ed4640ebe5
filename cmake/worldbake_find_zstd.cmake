# Defines worldbake::zstd. The runtime gives zstd its memory, which zstd supports only when it is
# linked statically, so that is preferred. An engine's own target comes before the system's library,
# and so does a folder of zstd's sources, from which only the decoder is built.
foreach(worldbake_own_zstd zstd::libzstd_static libzstd_static zstd::libzstd zstd::libzstd_shared)
  if(TARGET ${worldbake_own_zstd} AND NOT TARGET worldbake::zstd)
    add_library(worldbake::zstd INTERFACE IMPORTED GLOBAL)
    set_target_properties(worldbake::zstd PROPERTIES INTERFACE_LINK_LIBRARIES ${worldbake_own_zstd})
  endif()
endforeach()

if(NOT TARGET worldbake::zstd AND WORLDBAKE_ZSTD_SOURCES)
  enable_language(C)
  file(GLOB worldbake_zstd_files
    "${WORLDBAKE_ZSTD_SOURCES}/common/*.c" "${WORLDBAKE_ZSTD_SOURCES}/decompress/*.c")
  add_library(worldbake_zstd STATIC ${worldbake_zstd_files})
  add_library(worldbake::zstd ALIAS worldbake_zstd)
  set_target_properties(worldbake_zstd PROPERTIES POSITION_INDEPENDENT_CODE ON COMPILE_OPTIONS "")
  target_include_directories(worldbake_zstd SYSTEM PUBLIC "${WORLDBAKE_ZSTD_SOURCES}")
  target_compile_definitions(worldbake_zstd PRIVATE ZSTD_DISABLE_ASM)
elseif(NOT TARGET worldbake::zstd)
  find_path(WORLDBAKE_ZSTD_INCLUDE_DIR zstd.h REQUIRED)
  find_library(WORLDBAKE_ZSTD_LIBRARY NAMES libzstd.a zstd_static zstd REQUIRED)
  add_library(worldbake::zstd UNKNOWN IMPORTED GLOBAL)
  set_target_properties(worldbake::zstd PROPERTIES
    IMPORTED_LOCATION "${WORLDBAKE_ZSTD_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${WORLDBAKE_ZSTD_INCLUDE_DIR}")
endif()
