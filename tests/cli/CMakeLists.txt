worldbake_list_sources(sources .)
worldbake_add_tests(cli ${sources})
add_dependencies(cli_tests worldbake)

worldbake_add_subprojects()
