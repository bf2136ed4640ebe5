worldbake_list_sources(sources .)
worldbake_add_tests(loader ${sources})
