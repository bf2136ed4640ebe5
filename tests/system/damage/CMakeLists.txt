worldbake_list_sources(sources .)
worldbake_add_tests(damage ${sources})
target_compile_definitions(damage_tests PRIVATE ${worldbake_frozen})
