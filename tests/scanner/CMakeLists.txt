worldbake_add_tests(scanner scanner_test.cpp)
target_compile_definitions(scanner_tests PRIVATE WORLDBAKE_SAMPLES="${PROJECT_SOURCE_DIR}/samples")

add_executable(compare_parsers compare_parsers.cpp)
target_link_libraries(compare_parsers PRIVATE worldbake_test_support)
