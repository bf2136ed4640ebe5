# worldbake_embed_files(<target> <name> <folder> [<source>...])
#
# Lets the target's sources include "<name>.inc", which lists every file under the folder as
# `{"relative/path", {"bytes", size}},`: the initialisers of an array of pairs of string views.
# If some sources are named, only they can include it.

if(CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE paths RELATIVE "${folder}" "${folder}/*")
  set(text "")
  foreach(path IN LISTS paths)
    file(SIZE "${folder}/${path}" size)
    file(READ "${folder}/${path}" bytes HEX)
    # Microsoft's compiler takes no long literal, but it joins short ones.
    string(REPEAT ".." 64 piece)
    string(REGEX REPLACE "${piece}" "\\0\"\n\"" bytes "${bytes}")
    string(REGEX REPLACE "[0-9a-f][0-9a-f]" "\\\\x\\0" bytes "${bytes}")
    string(APPEND text "{\"${path}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  file(WRITE "${output}" "${text}")
  return()
endif()

function(worldbake_embed_files target name folder)
  cmake_path(ABSOLUTE_PATH folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/*")
  set(embedded "${CMAKE_CURRENT_BINARY_DIR}/embedded")
  # The list is a dependency so that removing a file counts as a change.
  file(CONFIGURE OUTPUT "${embedded}/${name}.list" CONTENT "${files}" @ONLY)
  add_custom_command(OUTPUT "${embedded}/${name}.inc"
    COMMAND "${CMAKE_COMMAND}" "-Dfolder=${folder}" "-Doutput=${embedded}/${name}.inc"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${files} "${embedded}/${name}.list" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  target_sources(${target} PRIVATE "${embedded}/${name}.inc")
  if(ARGN)
    set_property(SOURCE ${ARGN} APPEND PROPERTY INCLUDE_DIRECTORIES "${embedded}")
  else()
    target_include_directories(${target} PRIVATE "${embedded}")
  endif()
endfunction()
