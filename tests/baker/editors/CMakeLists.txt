find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)

worldbake_list_sources(sources .)
worldbake_add_tests(editors ${sources})
target_link_libraries(editors_tests PRIVATE worldbake::zstd PNG::PNG ZLIB::ZLIB)
add_dependencies(editors_tests worldbake)
target_compile_definitions(editors_tests PRIVATE WORLDBAKE_ROOT="${PROJECT_SOURCE_DIR}")
