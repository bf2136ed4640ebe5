worldbake_list_sources(sources targets)
add_library(worldbake_fuzz_targets STATIC ${sources})
target_link_libraries(worldbake_fuzz_targets
  PUBLIC worldbake_test_support PRIVATE worldbake_cli worldbake::zstd)
target_compile_definitions(worldbake_fuzz_targets PRIVATE ${worldbake_frozen})

worldbake_add_tests(corpus corpus_test.cpp)
target_link_libraries(corpus_tests PRIVATE worldbake_fuzz_targets)
target_compile_definitions(corpus_tests PRIVATE
  "WORLDBAKE_CORPUS=\"${CMAKE_CURRENT_SOURCE_DIR}/corpus\"")

if(WORLDBAKE_SANITIZERS MATCHES fuzzer)
  # The harness's own branches tell the fuzzer nothing.
  foreach(target worldbake_fuzz_targets worldbake_test_support)
    target_compile_options(${target} PRIVATE -fno-sanitize=fuzzer-no-link)
  endforeach()
  add_executable(fuzzer fuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE worldbake_fuzz_targets -fsanitize=fuzzer)
endif()
