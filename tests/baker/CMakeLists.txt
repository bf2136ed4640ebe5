# These folders' tests share their helpers, and so make one program.
worldbake_list_sources(sources base input landscape model output)
worldbake_add_tests(baker ${sources} world_checks.cpp)
target_compile_definitions(baker_tests PRIVATE WORLDBAKE_SAMPLES="${PROJECT_SOURCE_DIR}/samples")

add_executable(compare_parsers compare_parsers.cpp)
target_link_libraries(compare_parsers PRIVATE worldbake_test_support)

worldbake_add_subprojects()
