worldbake_list_sources(sources .)
worldbake_add_tests(saves ${sources})
target_link_libraries(saves_tests PRIVATE arena)
