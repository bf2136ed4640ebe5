find_package(Python3 COMPONENTS Interpreter QUIET)
foreach(sample IN ITEMS castaway viewer viewer3d)
  if(TARGET ${sample})
    add_test(NAME samples.${sample}
      COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${sample}_test.py")
    set_tests_properties(samples.${sample} PROPERTIES LABELS samples TIMEOUT 300 ENVIRONMENT
      "WORLDBAKE=$<TARGET_FILE:worldbake::worldbake>;SAMPLE=$<TARGET_FILE:${sample}>")
  endif()
endforeach()
