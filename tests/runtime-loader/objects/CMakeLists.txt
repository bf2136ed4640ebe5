worldbake_add_world(arena SOURCE arena.yaml)
target_compile_definitions(arena INTERFACE
  "WORLDBAKE_ARENA=\"${CMAKE_CURRENT_SOURCE_DIR}/arena.yaml\"")

worldbake_list_sources(sources .)
worldbake_add_tests(objects ${sources})
target_link_libraries(objects_tests PRIVATE arena)
