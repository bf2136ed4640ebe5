worldbake_list_sources(sources .)
worldbake_add_tests(rebake ${sources})
add_dependencies(rebake_tests worldbake)
