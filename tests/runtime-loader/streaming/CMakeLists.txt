worldbake_list_sources(sources .)
worldbake_add_tests(streaming ${sources})
