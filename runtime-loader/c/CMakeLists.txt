worldbake_list_sources(sources .)
add_library(worldbake_c STATIC ${sources})
add_library(worldbake::c ALIAS worldbake_c)
worldbake_make_embeddable(worldbake_c)
# Its users need no C++, and may have an older one.
set_target_properties(worldbake_c PROPERTIES INTERFACE_COMPILE_FEATURES "")
target_compile_definitions(worldbake_c PRIVATE _FILE_OFFSET_BITS=64)
target_precompile_headers(worldbake_c REUSE_FROM worldbake_runtime)
target_link_libraries(worldbake_c PRIVATE worldbake_objects)

# What a C compiler does not link by itself.
set(cxx_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_libraries INCLUDE REGEX "^(m|stdc\\+\\+|c\\+\\+)$")
list(REMOVE_DUPLICATES cxx_libraries)
set_target_properties(worldbake_c PROPERTIES CXX_LIBRARIES "${cxx_libraries}")
foreach(library IN LISTS cxx_libraries)
  target_link_libraries(worldbake_c INTERFACE "$<$<LINK_LANGUAGE:C>:${library}>")
endforeach()

if(NOT WORLDBAKE_BUILD_SHARED)
  return()
endif()

add_library(worldbake_c_shared SHARED $<TARGET_OBJECTS:worldbake_c>)
add_library(worldbake::c_shared ALIAS worldbake_c_shared)
set_property(GLOBAL APPEND PROPERTY WORLDBAKE_EMBEDDABLE_TARGETS worldbake_c_shared)
set_target_properties(worldbake_c_shared PROPERTIES
  EXPORT_NAME c_shared OUTPUT_NAME worldbake ARCHIVE_OUTPUT_NAME worldbake_c_shared
  PDB_NAME worldbake_c_shared SOVERSION 1 LINKER_LANGUAGE CXX)
target_include_directories(worldbake_c_shared
  INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(worldbake_c_shared PRIVATE worldbake_objects)

# It exports the C functions alone, so its zstd never meets an engine's.
if(WIN32)
  set_target_properties(worldbake_c_shared PROPERTIES PREFIX "")
  file(GLOB headers CONFIGURE_DEPENDS include/worldbake/c/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(exports EXPORTS)
  foreach(header IN LISTS headers)
    file(STRINGS "${header}" declarations REGEX "^(const )?[a-z0-9_]+\\*? wb_[a-z0-9_]+\\(")
    list(TRANSFORM declarations REPLACE "^[^(]* (wb_[a-z0-9_]+)\\(.*" "\\1")
    list(APPEND exports ${declarations})
  endforeach()
  list(JOIN exports "\n" exports)
  file(CONFIGURE OUTPUT exports.def CONTENT "${exports}\n")
  target_sources(worldbake_c_shared PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/exports.def")
elseif(APPLE)
  target_link_options(worldbake_c_shared PRIVATE "LINKER:-exported_symbol,_wb_*")
else()
  target_link_options(worldbake_c_shared PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" LINKER:--as-needed)
endif()
