# Each folder is a sample, and makes a program of the folder's name. The program lies beside its
# baked world and runs there. As a test it must succeed, and print its expected_output.txt if it has
# one. Those with a window are played by tests/samples instead.
unset(CMAKE_RUNTIME_OUTPUT_DIRECTORY)

include(sdl_common/library.cmake)

worldbake_list_subprojects(samples)
foreach(sample IN LISTS samples)
  add_subdirectory(${sample})
  set(has_window ON)
  if(TARGET ${sample})
    get_target_property(has_window ${sample} HAS_WINDOW)
  endif()
  if(NOT has_window)
    add_test(NAME samples.${sample}
      COMMAND "${CMAKE_COMMAND}" "-Dprogram=$<TARGET_FILE:${sample}>"
        "-Dexpected=${CMAKE_CURRENT_SOURCE_DIR}/${sample}/expected_output.txt"
        -P "${PROJECT_SOURCE_DIR}/cmake/compare_output.cmake"
      WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${sample}")
    set_tests_properties(samples.${sample} PROPERTIES LABELS samples)
  endif()
endforeach()
