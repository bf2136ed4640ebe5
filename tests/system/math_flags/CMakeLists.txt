# These run the compilers themselves, so a sanitizer build would only repeat them.
if(NOT WORLDBAKE_SANITIZERS)
  foreach(compiler g++ clang++)
    add_test(NAME math_flags.${compiler}
      COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/math_flags_test.py")
    set_tests_properties(math_flags.${compiler} PROPERTIES
      LABELS math_flags ENVIRONMENT CXX=${compiler})
  endforeach()
endif()

# Built here too, so that they meet the project's warnings and clang-tidy.
add_library(math_flags_sources OBJECT arithmetic.cpp game.cpp)
target_include_directories(math_flags_sources PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(math_flags_sources PRIVATE worldbake::objects)
