# Makes the library `sdl_common`, which the samples with a window share, if SDL2 and Python are here.
find_package(SDL2 CONFIG QUIET)
find_package(Python3 COMPONENTS Interpreter QUIET)
find_package(Threads REQUIRED)
if(NOT TARGET SDL2::SDL2 OR NOT Python3_FOUND)
  message(STATUS "The samples with a window are left out: they need SDL2 and Python 3.")
  return()
endif()

worldbake_list_sources(sources sdl_common)
add_library(sdl_common STATIC ${sources})
target_include_directories(sdl_common PUBLIC "${CMAKE_CURRENT_LIST_DIR}")
target_link_libraries(sdl_common PUBLIC worldbake::runtime SDL2::SDL2 Threads::Threads)

# Has `script` write the folder `world`, and bakes that as the target `name`.
function(add_generated_world name script)
  set(common "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  file(GLOB scripts "*.py" "*.yaml" "${common}/*.py")
  add_custom_command(OUTPUT world/world.yaml
    COMMAND "${CMAKE_COMMAND}" -E env "PYTHONPATH=${common}"
      "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}" world ${ARGN}
    DEPENDS ${scripts}
    VERBATIM)
  add_custom_target(${name}_source DEPENDS world/world.yaml)
  worldbake_add_world(${name} SOURCE "${CMAKE_CURRENT_BINARY_DIR}/world" DEPENDS ${name}_source
    ALLOW "${CMAKE_CURRENT_SOURCE_DIR}" BAKE_OPTIONS --werror)
endfunction()
