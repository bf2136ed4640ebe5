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
worldbake_add_tests(codegen ${sources} ${headers})
target_include_directories(codegen_tests PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(codegen_tests PRIVATE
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
      PROPERTIES LABELS codegen)
  endif()
endforeach()

# The first python3 on the PATH may be one that cannot see Debian's packages.
function(worldbake_can_validate result python)
  execute_process(COMMAND "${python}" -c "import jsonschema, yaml" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(WORLDBAKE_VALIDATOR_PYTHON python3 VALIDATOR worldbake_can_validate)
if(NOT WORLDBAKE_VALIDATOR_PYTHON)
  set(WORLDBAKE_VALIDATOR_PYTHON "${Python3_EXECUTABLE}")
endif()

add_test(NAME codegen.json_schema
  COMMAND "${WORLDBAKE_VALIDATOR_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/json_schema_test.py")
set_tests_properties(codegen.json_schema PROPERTIES
  LABELS codegen
  ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:$<TARGET_FILE_DIR:worldbake>")
