worldbake_list_sources(sources .)
worldbake_add_tests(overlays ${sources})
