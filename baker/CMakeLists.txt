include(libraries.cmake)

worldbake_list_sources(sources .)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/system/posix/")
else()
  list(FILTER sources EXCLUDE REGEX "/system/windows/")
endif()

# The code that runs for each object is many small steps, which are quick only if they are inlined
# into each other. So it is compiled apart from the rest, in two units with flags of their own.
file(GLOB building CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  base/geometry/transform.cpp base/support/arena.cpp base/text/scalars.cpp
  input/tree/node_reader.cpp input/tree/tape.cpp input/tree/vectors.cpp
  input/yaml/fast_scanner.cpp input/yaml/plain_tokens.cpp input/yaml/scanned_nodes.cpp
  model/objects/*.cpp model/prefabs/lineage.cpp model/prefabs/written_object_reader.cpp
  model/values/*.cpp compile/build_objects.cpp)
file(GLOB encoding CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  model/levels/chunk_*.cpp model/levels/linker.cpp model/levels/open_chunk.cpp
  model/levels/travel_needs.cpp encoding/file_writer.cpp encoding/pages/*.cpp)
list(TRANSFORM sources REPLACE "^\\./" "")
list(REMOVE_ITEM sources ${building} ${encoding})

add_library(worldbake_baker_hot OBJECT ${building} ${encoding})
worldbake_join_sources(worldbake_baker_hot "encoding model/levels")
target_compile_options(worldbake_baker_hot PRIVATE ${worldbake_hot_code})

add_library(worldbake_baker STATIC ${sources} $<TARGET_OBJECTS:worldbake_baker_hot>)
worldbake_join_sources(worldbake_baker "base input cache budget" cooking "modding model compile" landscape editors codegen)
target_precompile_headers(worldbake_baker PRIVATE ${worldbake_baker_headers})
worldbake_embed_files(worldbake_baker json_schema codegen/json_schema)
target_link_libraries(worldbake_baker PRIVATE ${baker_libraries})
if(WIN32)
  # These include windows.h, whose macros would reach the sources that follow them.
  worldbake_keep_apart(base/system/windows/*.cpp cache/curl_library.cpp cache/http_client.cpp)
  target_compile_definitions(worldbake_baker PUBLIC NOMINMAX PRIVATE
    FLAC__NO_DLL PCRE2_STATIC UTF8PROC_STATIC YAML_CPP_STATIC_DEFINE)
endif()

foreach(target worldbake_baker worldbake_baker_hot)
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_include_directories(${target} SYSTEM PRIVATE ${baker_headers})
  target_link_libraries(${target} PUBLIC worldbake_formats fmt::fmt tsl::robin_map)
endforeach()

include("${PROJECT_SOURCE_DIR}/cmake/tool_identity.cmake")
worldbake_identify_tool(worldbake_baker "${PROJECT_VERSION} ${baker_versions}")
