# How worldbake's own targets are compiled. None of it reaches a project that includes worldbake.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

if(MSVC)
  # Warning 5030 is for an attribute of another compiler's.
  add_compile_options(/utf-8 /bigobj /permissive- /wd5030)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion)
  # So that -Wconversion means the same to Clang as to GCC.
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-sign-conversion>)
  if(WORLDBAKE_WARNINGS_AS_ERRORS)
    add_compile_options(-Werror)
  endif()
endif()

# Bakes and loaded values have to be the same on every machine, and fast maths or a fused multiply-add
# would round differently. These flags come after those of a project that includes worldbake, and so
# win. formats/exact_math.hpp guards the builds that do not use this file.
if(MSVC)
  add_compile_options(/fp:precise)
else()
  add_compile_options(-fno-fast-math -ffp-contract=off)
  add_compile_definitions(WORLDBAKE_EXACT_MATH_FLAGS)
endif()

if(WORLDBAKE_SANITIZERS)
  # The runtime has no RTTI, which the check of virtual calls needs.
  add_compile_options(-fsanitize=${WORLDBAKE_SANITIZERS} -fno-sanitize=vptr -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${WORLDBAKE_SANITIZERS})
endif()

# For a library that a game links. `worldbake_x` is installed, and is `worldbake::x` to its users.
function(worldbake_make_embeddable target)
  string(REPLACE worldbake_ "" name ${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY WORLDBAKE_EMBEDDABLE_TARGETS ${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target}
    PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    PRIVATE "${PROJECT_SOURCE_DIR}")
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti
      $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>
      # GCC's linker would inline our arithmetic into the game, and give it the game's flags there.
      $<$<CXX_COMPILER_ID:GNU>:-fno-lto>)
  endif()
endfunction()

# Sets `result` to every .cpp file in or under these folders.
function(worldbake_list_sources result)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${patterns})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Sets `result` to the folders in this one that have a CMakeLists.txt.
function(worldbake_list_subprojects result)
  file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
  list(TRANSFORM folders REPLACE "/CMakeLists.txt" "")
  set(${result} ${folders} PARENT_SCOPE)
endfunction()

# worldbake_add_subprojects([EXCEPT <folder>...]) adds those folders to the build.
function(worldbake_add_subprojects)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "" EXCEPT)
  worldbake_list_subprojects(folders)
  foreach(folder IN LISTS folders)
    if(NOT folder IN_LIST given_EXCEPT)
      add_subdirectory(${folder})
    endif()
  endforeach()
endfunction()
