include(libraries.cmake)

worldbake_list_sources(sources .)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/system/posix/")
else()
  list(FILTER sources EXCLUDE REGEX "/system/windows/")
endif()
add_library(worldbake_baker STATIC ${sources})
worldbake_join_sources(worldbake_baker "base input cache budget" cooking "modding model compile" landscape editors codegen)
if(WIN32)
  # These include windows.h, whose macros would reach the sources that follow them.
  worldbake_keep_apart(base/system/windows/*.cpp cache/curl_library.cpp cache/http_client.cpp)
  target_compile_definitions(worldbake_baker PUBLIC NOMINMAX PRIVATE
    FLAC__NO_DLL PCRE2_STATIC UTF8PROC_STATIC YAML_CPP_STATIC_DEFINE)
endif()
worldbake_embed_files(worldbake_baker json_schema codegen/json_schema)
target_include_directories(worldbake_baker PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(worldbake_baker SYSTEM PRIVATE ${baker_headers})
target_precompile_headers(worldbake_baker PRIVATE ${worldbake_baker_headers})
target_link_libraries(worldbake_baker
  PUBLIC worldbake_formats fmt::fmt tsl::robin_map
  PRIVATE ${baker_libraries})

include("${PROJECT_SOURCE_DIR}/cmake/tool_identity.cmake")
worldbake_identify_tool(worldbake_baker "${PROJECT_VERSION} ${baker_versions}")
