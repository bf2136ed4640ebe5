worldbake_add_install_test(completion shells shells_test.py)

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

add_test(NAME completion.json_schema
  COMMAND "${WORLDBAKE_VALIDATOR_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/json_schema_test.py")
set_tests_properties(completion.json_schema PROPERTIES
  LABELS completion
  ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:$<TARGET_FILE_DIR:worldbake>")
