find_package(Python3 COMPONENTS Interpreter QUIET)
find_library(WORLDBAKE_EGL NAMES libEGL.so.1)
if(Python3_FOUND AND WORLDBAKE_EGL)
  add_test(NAME gpu.formats COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/formats_test.py")
  set_tests_properties(gpu.formats PROPERTIES LABELS gpu TIMEOUT 300 ENVIRONMENT
    "WORLDBAKE=$<TARGET_FILE:worldbake::worldbake>;LIBGL_ALWAYS_SOFTWARE=1")
endif()
