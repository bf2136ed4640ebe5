find_package(astcenc REQUIRED)
find_package(CURL REQUIRED)
find_package(draco REQUIRED)
find_package(fmt REQUIRED)
find_package(JPEG REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(worldbake_pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(worldbake_codecs REQUIRED IMPORTED_TARGET flac libmpg123 libwebp ogg sndfile stb)
pkg_check_modules(worldbake_utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
find_path(WORLDBAKE_UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(WORLDBAKE_RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)

worldbake_list_sources(sources .)
add_library(worldbake_baker STATIC ${sources})
worldbake_join_sources(worldbake_baker "base input cache budget" cooking "modding model compile" landscape editors codegen)
worldbake_embed_files(worldbake_baker json_schema codegen/json_schema)
target_include_directories(worldbake_baker PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(worldbake_baker SYSTEM PRIVATE
  "${WORLDBAKE_UTFCPP_INCLUDE_DIR}" "${WORLDBAKE_RAPIDJSON_INCLUDE_DIR}"
  "${WORLDBAKE_XXHASH_INCLUDE_DIR}")
target_precompile_headers(worldbake_baker PRIVATE ${worldbake_baker_headers})
target_link_libraries(worldbake_baker
  PUBLIC worldbake_formats fmt::fmt tsl::robin_map
  PRIVATE
    worldbake::zstd
    ${CMAKE_DL_LIBS}
    astcenc::astcenc
    CURL::libcurl
    JPEG::JPEG
    meshoptimizer::meshoptimizer
    nlohmann_json::nlohmann_json
    OpenSSL::Crypto
    PkgConfig::worldbake_codecs
    # Every command would wait for all of a shared Draco to load. It comes after stb, because it has
    # an older copy of that which would otherwise be linked.
    $<IF:$<TARGET_EXISTS:draco::draco_static>,draco::draco_static,draco::draco>
    PkgConfig::worldbake_pcre2
    PkgConfig::worldbake_utf8proc
    PNG::PNG
    pugixml::pugixml
    Threads::Threads
    ZLIB::ZLIB
    # The target's name changed in yaml-cpp 0.8.
    $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

include("${PROJECT_SOURCE_DIR}/cmake/tool_identity.cmake")
string(JOIN " " versions "${PROJECT_VERSION}" "${yaml-cpp_VERSION}" "${meshoptimizer_VERSION}"
  "${JPEG_VERSION}" "${PNG_VERSION_STRING}" "${worldbake_codecs_sndfile_VERSION}"
  "${worldbake_codecs_flac_VERSION}" "${worldbake_codecs_libmpg123_VERSION}"
  "${worldbake_codecs_stb_VERSION}" "${astcenc_VERSION}" "${draco_VERSION}")
worldbake_identify_tool(worldbake_baker "${versions}")
