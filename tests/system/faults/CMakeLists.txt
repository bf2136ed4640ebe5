worldbake_list_sources(sources .)
worldbake_add_tests(faults ${sources})
target_link_libraries(faults_tests PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(faults_tests PRIVATE ${worldbake_frozen})
# Its stand-ins cannot be defined beside the C library's fortified ones.
set_source_files_properties(faulty_system.cpp PROPERTIES
  COMPILE_OPTIONS -U_FORTIFY_SOURCE SKIP_PRECOMPILE_HEADERS ON)
