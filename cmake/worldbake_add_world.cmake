# worldbake_add_world(<name> SOURCE <root file or folder>
#                     [OUTPUT <folder>] [HEADER <file>] [NAMESPACE <namespace>] [LANGUAGE C]
#                     [PROFILE <name>] [BASE <world or folder>] [JSON_SCHEMA <file>]
#                     [ALLOW <folder>...] [DEPENDS <target>...]
#                     [COOKER <name>=<target or program>...] [BAKE_OPTIONS <option>...])
#
# Bakes a world and generates its header as part of the build. Link the target <name> to a game to
# give it the header and worldbake::runtime. docs/building.md describes the arguments.
#
# A game's build bakes first, and yet a designer's mistake must not keep a programmer from compiling.
# So the rules that bake and that write the header only *try*: they show any errors, and leave a mark
# if they succeed. The game depends on those two. A third rule, in the target <name>_bake, fails if
# a mark is missing, and that is what fails a whole build.

cmake_policy(VERSION 3.22)

if(CMAKE_SCRIPT_MODE_FILE AND DEFINED command)
  # While a rule lacks its mark, each build runs it again, and so shows the errors again.
  file(REMOVE "${mark}")
  execute_process(COMMAND ${command} RESULT_VARIABLE status)
  if(status EQUAL 0 AND next_command)
    execute_process(COMMAND ${next_command} RESULT_VARIABLE status)
  endif()
  if(status EQUAL 0)
    file(TOUCH "${mark}")
  endif()
  return()
elseif(CMAKE_SCRIPT_MODE_FILE)
  if(NOT EXISTS "${work}/bake.done" OR NOT EXISTS "${work}/header.done")
    message(FATAL_ERROR "The world ${name} has errors, which are shown above.")
  endif()
  return()
endif()

function(worldbake_add_world name)
  cmake_parse_arguments(PARSE_ARGV 1 world ""
    "SOURCE;OUTPUT;HEADER;NAMESPACE;LANGUAGE;PROFILE;BASE;JSON_SCHEMA" "ALLOW;COOKER;DEPENDS;BAKE_OPTIONS")
  if(DEFINED world_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "worldbake_add_world: unknown arguments: ${world_UNPARSED_ARGUMENTS}")
  elseif(NOT DEFINED world_SOURCE)
    message(FATAL_ERROR "worldbake_add_world: SOURCE must name a world's root file or folder.")
  endif()
  if(NOT DEFINED world_OUTPUT)
    set(world_OUTPUT baked)
  endif()
  if(world_LANGUAGE STREQUAL "C")
    set(generate c --prefix)
    set(extension h)
    set(library worldbake::c)
  elseif(NOT DEFINED world_LANGUAGE OR world_LANGUAGE STREQUAL "CXX")
    set(generate cpp --namespace)
    set(extension hpp)
    set(library worldbake::runtime)
  else()
    message(FATAL_ERROR "worldbake_add_world: LANGUAGE is C or CXX, and not ${world_LANGUAGE}.")
  endif()
  if(NOT DEFINED world_HEADER)
    set(world_HEADER "${name}.${extension}")
  endif()
  if(NOT DEFINED world_NAMESPACE)
    set(world_NAMESPACE game)
  endif()
  cmake_path(ABSOLUTE_PATH world_SOURCE NORMALIZE)
  cmake_path(ABSOLUTE_PATH world_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  string(REGEX REPLACE "(.)/+$" "\\1" world_OUTPUT "${world_OUTPUT}")
  _worldbake_claim_output("${world_OUTPUT}")
  _worldbake_find_program(program)
  set(allow "")
  foreach(folder IN LISTS world_ALLOW)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    list(APPEND allow --allow "${folder}")
  endforeach()
  set(base "")
  if(TARGET "${world_BASE}_try_bake")
    list(APPEND world_DEPENDS "${world_BASE}_try_bake")
    get_target_property(world_BASE "${world_BASE}_try_bake" WORLDBAKE_OUTPUT)
  endif()
  if(DEFINED world_BASE)
    cmake_path(ABSOLUTE_PATH world_BASE NORMALIZE)
    set(base --base "${world_BASE}")
  endif()
  # Only the bake is told, since the header and the JSON Schema are the same for every profile.
  set(profile "")
  if(NOT "${world_PROFILE}" STREQUAL "")
    set(profile --profile "${world_PROFILE}")
  endif()
  _worldbake_find_cookers(cookers cooker_targets ${world_COOKER})

  # The depfile lists the files that the bake read, and the folders where a new one would match.
  set(work "${CMAKE_CURRENT_BINARY_DIR}/${name}.worldbake")
  set(header "${work}/include/${world_HEADER}")
  set(manifest "${world_OUTPUT}/manifest.wbm")
  set(cache "")
  if(NOT "${world_BAKE_OPTIONS}" MATCHES "--cache-dir")
    set(cache --cache-dir "${work}/cache")
  endif()
  file(MAKE_DIRECTORY "${work}/include")
  set(run_this_file -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}")

  # The output folder is this world's alone, so --force replaces a bake under its earlier name.
  set(bake "${program}" bake "${world_SOURCE}" -o "${world_OUTPUT}" --depfile "${work}/bake.d"
    --force ${profile} ${base} ${allow} ${cookers} ${cache} ${world_BAKE_OPTIONS})
  add_custom_command(OUTPUT "${manifest}"
    COMMAND "${CMAKE_COMMAND}" "-Dcommand=${bake}" "-Dmark=${work}/bake.done" ${run_this_file}
    COMMAND "${CMAKE_COMMAND}" -E touch "${work}/bake.tried"
    BYPRODUCTS "${work}/bake.done" "${work}/bake.tried"
    DEPENDS "${program}" ${cooker_targets}
    DEPFILE "${work}/bake.d"
    COMMENT "Baking ${name}"
    VERBATIM)
  add_custom_target(${name}_try_bake DEPENDS "${manifest}")
  set_target_properties(${name}_try_bake PROPERTIES WORLDBAKE_OUTPUT "${world_OUTPUT}")
  if(DEFINED world_DEPENDS)
    add_dependencies(${name}_try_bake ${world_DEPENDS})
  endif()

  # The header is left alone unless its text changes, so an edit to a level compiles nothing.
  set(write_header "${program}" gen ${generate} "${world_NAMESPACE}" "${world_SOURCE}"
    -o "${header}" --force ${base} ${allow} ${cache})
  set(write_schema "")
  if(DEFINED world_JSON_SCHEMA)
    cmake_path(ABSOLUTE_PATH world_JSON_SCHEMA NORMALIZE)
    set(write_schema "${program}" gen json-schema "${world_SOURCE}" -o "${world_JSON_SCHEMA}"
      ${base} ${allow} ${cache})
  endif()
  add_custom_command(OUTPUT "${work}/header.done"
    COMMAND "${CMAKE_COMMAND}" "-Dcommand=${write_header}" "-Dnext_command=${write_schema}"
      "-Dmark=${work}/header.done" ${run_this_file}
    BYPRODUCTS "${header}"
    DEPENDS "${work}/bake.tried"
    COMMENT "Generating ${world_HEADER}"
    VERBATIM)
  add_custom_target(${name}_header DEPENDS "${work}/header.done")
  add_dependencies(${name}_header ${name}_try_bake)

  add_custom_command(OUTPUT "${work}/check.done"
    COMMAND "${CMAKE_COMMAND}" "-Dname=${name}" "-Dwork=${work}" ${run_this_file}
    COMMAND "${CMAKE_COMMAND}" -E touch "${work}/check.done"
    DEPENDS "${work}/bake.tried" "${work}/header.done"
    COMMENT "Checking ${name}"
    VERBATIM)
  add_custom_target(${name}_bake ALL DEPENDS "${work}/check.done")
  add_dependencies(${name}_bake ${name}_header)

  add_library(${name} INTERFACE)
  add_dependencies(${name} ${name}_header)
  target_include_directories(${name} INTERFACE "${work}/include")
  target_link_libraries(${name} INTERFACE ${library})
endfunction()

# Each argument is NAME=PROGRAM, whose program is a target or a path.
function(_worldbake_find_cookers flags_result targets_result)
  set(flags "")
  set(targets "")
  foreach(cooker IN LISTS ARGN)
    if(NOT cooker MATCHES "^([^=]+)=(.+)$")
      message(FATAL_ERROR "worldbake_add_world: COOKER takes NAME=PROGRAM, and not ${cooker}.")
    endif()
    set(name "${CMAKE_MATCH_1}")
    set(program "${CMAKE_MATCH_2}")
    if(TARGET "${program}")
      list(APPEND targets "${program}")
      set(program "$<TARGET_FILE:${program}>")
    elseif(NOT program MATCHES "^\\$<")
      cmake_path(ABSOLUTE_PATH program NORMALIZE)
    endif()
    list(APPEND flags --cooker "${name}=${program}")
  endforeach()
  set(${flags_result} "${flags}" PARENT_SCOPE)
  set(${targets_result} "${targets}" PARENT_SCOPE)
endfunction()

# A bake removes the files of the one before it, so two worlds cannot share a folder.
function(_worldbake_claim_output folder)
  get_property(claimed GLOBAL PROPERTY WORLDBAKE_OUTPUTS)
  if(folder IN_LIST claimed)
    message(FATAL_ERROR
      "worldbake_add_world: another world is baked into ${folder}. Give each its own OUTPUT.")
  endif()
  set_property(GLOBAL APPEND PROPERTY WORLDBAKE_OUTPUTS "${folder}")
endfunction()

function(_worldbake_find_program result)
  if(NOT WORLDBAKE_PROGRAM AND TARGET worldbake::worldbake AND NOT CMAKE_CROSSCOMPILING)
    set(${result} "$<TARGET_FILE:worldbake::worldbake>" PARENT_SCOPE)
    return()
  endif()
  find_program(WORLDBAKE_PROGRAM worldbake NO_CMAKE_FIND_ROOT_PATH DOC "The baker to run")
  if(NOT WORLDBAKE_PROGRAM)
    message(FATAL_ERROR "worldbake_add_world: this build has the runtime alone, and there is no "
      "worldbake on the PATH. Install it, or set WORLDBAKE_PROGRAM to its path.")
  endif()
  set(${result} "${WORLDBAKE_PROGRAM}" PARENT_SCOPE)
endfunction()
