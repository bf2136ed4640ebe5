# Writes the runtime, the object layer and the C interface as one source file, with their headers in
# it. It needs only zstd.h and xxhash.h.
#
#   cmake -Doutput=worldbake.cpp -P cmake/join_runtime.cmake

cmake_policy(VERSION 3.22)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
file(GLOB include_folders "${root}/*/include" "${root}/runtime-loader/*/include")

# Adds a file, unless it has been added, with each of our headers in the place of its #include.
function(add_file path)
  get_property(is_added GLOBAL PROPERTY "added ${path}")
  if(is_added)
    return()
  endif()
  set_property(GLOBAL PROPERTY "added ${path}" TRUE)
  file(READ "${path}" rest)
  string(REPLACE "#pragma once\n" "" rest "${rest}")
  file(RELATIVE_PATH name "${root}" "${path}")
  set(rest "// ${name}\n${rest}")
  while(rest MATCHES "\n#include \"([^\"]+)\"")
    set(directive "${CMAKE_MATCH_0}")
    set(header "${CMAKE_MATCH_1}")
    string(FIND "${rest}" "${directive}" start)
    string(LENGTH "${directive}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${rest}" 0 ${start} before)
    string(SUBSTRING "${rest}" ${end} -1 rest)
    file(APPEND "${output}.part" "${before}\n")
    foreach(folder IN LISTS root include_folders)
      if(EXISTS "${folder}/${header}")
        add_file("${folder}/${header}")
      endif()
    endforeach()
  endwhile()
  file(APPEND "${output}.part" "${rest}\n")
endfunction()

file(WRITE "${output}.part" [[
// The worldbake runtime in one file, which cmake/join_runtime.cmake has written. Compile it as C++20
// with the headers of zstd and xxHash, and link zstd.

#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif

]])

file(GLOB_RECURSE sources "${root}/formats/*.cpp" "${root}/runtime-loader/*.cpp")
# This one needs flags of its own, and is only a quicker way to the same hash.
list(FILTER sources EXCLUDE REGEX "/hash_avx2\\.cpp$")
# These include the system's headers, whose macros must reach no other code.
set(last "${root}/runtime-loader/files/system_file.cpp" "${root}/runtime-loader/objects/saves/save_files.cpp")
list(REMOVE_ITEM sources ${last})
foreach(source IN LISTS sources last)
  add_file("${source}")
endforeach()
file(RENAME "${output}.part" "${output}")
