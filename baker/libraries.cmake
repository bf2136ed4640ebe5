# Finds the baker's libraries as Debian, vcpkg and cmake/archives give them. It sets
# `baker_libraries`, `baker_headers` and `baker_versions`.

find_package(CURL REQUIRED)
find_package(draco REQUIRED)
find_package(fmt REQUIRED)
find_package(JPEG REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)

set(modules flac libmpg123 libpcre2-8 libutf8proc libwebp ogg opus sndfile vorbis)
pkg_check_modules(worldbake_modules REQUIRED IMPORTED_TARGET ${modules})

find_library(WORLDBAKE_ASTCENC_LIBRARY astcenc REQUIRED)
find_path(WORLDBAKE_ASTCENC_INCLUDE_DIR astcenc.h REQUIRED)
find_package(astcenc QUIET)  # Only Debian has this package.

find_path(WORLDBAKE_FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
find_path(WORLDBAKE_RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
find_path(WORLDBAKE_STB_INCLUDE_DIR stb_dxt.h PATH_SUFFIXES stb REQUIRED)
find_path(WORLDBAKE_UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
foreach(name ASTCENC FAST_FLOAT RAPIDJSON STB UTFCPP XXHASH)
  list(APPEND baker_headers "${WORLDBAKE_${name}_INCLUDE_DIR}")
endforeach()

# The system's own shared libcurl is loaded only when it is needed.
set(curl CURL::libcurl)
get_filename_component(curl_folder "${CURL_LIBRARY_RELEASE}" DIRECTORY)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CURL_LIBRARY_RELEASE MATCHES "\\.so$"
    AND curl_folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
  set(curl "")
  list(APPEND baker_headers ${CURL_INCLUDE_DIRS})
  set_source_files_properties(cache/curl_library.cpp PROPERTIES
    COMPILE_DEFINITIONS [[WORLDBAKE_CURL_FILE="libcurl.so.4"]])
endif()

set(baker_libraries
  worldbake::zstd
  ${CMAKE_DL_LIBS}
  $<IF:$<TARGET_EXISTS:astcenc::astcenc>,astcenc::astcenc,${WORLDBAKE_ASTCENC_LIBRARY}>
  ${curl}
  # Every command would wait for all of a shared Draco to load.
  $<IF:$<TARGET_EXISTS:draco::draco_static>,draco::draco_static,draco::draco>
  JPEG::JPEG
  meshoptimizer::meshoptimizer
  nlohmann_json::nlohmann_json
  PkgConfig::worldbake_modules
  PNG::PNG
  pugixml::pugixml
  Threads::Threads
  # The target's name changed in yaml-cpp 0.8.
  $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>
  ZLIB::ZLIB
  # mpg123 needs this, and does not say so.
  $<$<PLATFORM_ID:Windows>:shlwapi>)

file(SHA256 "${WORLDBAKE_STB_INCLUDE_DIR}/stb_dxt.h" stb_version)
file(SHA256 "${WORLDBAKE_ASTCENC_INCLUDE_DIR}/astcenc.h" astcenc_header)
string(JOIN " " baker_versions "${astcenc_VERSION}" "${astcenc_header}" "${draco_VERSION}"
  "${JPEG_VERSION}" "${meshoptimizer_VERSION}" "${PNG_VERSION_STRING}" "${stb_version}"
  "${yaml-cpp_VERSION}" "${WORLDBAKE_LIBRARY_VERSIONS}")
foreach(module IN LISTS modules)
  string(APPEND baker_versions " ${worldbake_modules_${module}_VERSION}")
endforeach()
