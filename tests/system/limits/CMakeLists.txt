# A sanitizer cannot start under a cap on memory.
if(NOT WORLDBAKE_SANITIZERS)
  add_test(NAME limits.each_side
    COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/limits_test.py")
  set_tests_properties(limits.each_side PROPERTIES
    LABELS limits ENVIRONMENT "WORLDBAKE=$<TARGET_FILE:worldbake>")
endif()
