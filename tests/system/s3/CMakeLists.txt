add_test(NAME s3.cache
  COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/s3_test.py" $<TARGET_FILE:worldbake>)
set_tests_properties(s3.cache PROPERTIES LABELS s3 TIMEOUT 300 SKIP_RETURN_CODE 77)
