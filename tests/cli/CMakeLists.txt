worldbake_list_sources(sources .)
worldbake_add_tests(cli ${sources})
add_dependencies(cli_tests worldbake)
target_compile_definitions(cli_tests PRIVATE ${worldbake_frozen})

worldbake_add_subprojects()
