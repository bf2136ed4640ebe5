# worldbake_identify_tool(<target> <versions>)
#
# Lets the target include "tool_identity.inc": a string literal that changes whenever the baker's
# source code or those versions do. Cache keys hold it, so no build can use another's results.

if(CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE paths "${root}/baker/*pp" "${root}/formats/*pp")
  set(hashes "")
  foreach(path IN LISTS paths)
    file(SHA256 "${path}" hash)
    string(APPEND hashes "${hash}")
  endforeach()
  string(SHA256 hash "${hashes} ${versions}")
  file(WRITE "${output}" "\"${hash}\"\n")
  return()
endif()

function(worldbake_identify_tool target versions)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS
    "${PROJECT_SOURCE_DIR}/baker/*pp" "${PROJECT_SOURCE_DIR}/formats/*pp")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/identity/tool_identity.inc")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-Droot=${PROJECT_SOURCE_DIR}" "-Dversions=${versions}"
      "-Doutput=${output}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${files} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
  set_property(SOURCE cache/tool_identity.cpp
    APPEND PROPERTY INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}/identity")
endfunction()
