# Each world's header is written by the worldbake of this build, in a namespace of the same name.
set(headers)
foreach(world awkward every_type older)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/worlds/${world}.yaml")
  set(header "${CMAKE_CURRENT_BINARY_DIR}/${world}.hpp")
  add_custom_command(OUTPUT "${header}"
    COMMAND worldbake gen cpp "${source}" -o "${header}" --namespace ${world}
    DEPENDS worldbake "${source}"
    VERBATIM)
  list(APPEND headers "${header}")
endforeach()

worldbake_list_sources(sources .)
worldbake_add_tests(generated ${sources} ${headers})
target_include_directories(generated_tests PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(generated_tests PRIVATE
  "WORLDBAKE_WORLDS=\"${CMAKE_CURRENT_SOURCE_DIR}/worlds\"")
# A read through the wrong type goes stale only when it is optimised.
set_source_files_properties(typed_reads_test.cpp PROPERTIES
  COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

foreach(compiler g++ clang++)
  find_program(WORLDBAKE_${compiler} ${compiler})
  if(WORLDBAKE_${compiler})
    add_test(NAME GeneratedHeaders.CompileWithNoWarningUnder_${compiler}
      COMMAND "${WORLDBAKE_${compiler}}" -std=gnu++20 -fsyntax-only -Werror -Wall -Wextra -Wpedantic
              -Wshadow -Wconversion "-I${PROJECT_SOURCE_DIR}/formats/include" -x c++ ${headers})
    set_tests_properties(GeneratedHeaders.CompileWithNoWarningUnder_${compiler}
      PROPERTIES LABELS generated)
  endif()
endforeach()
