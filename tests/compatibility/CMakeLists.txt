# Each folder was frozen with a version of the formats. Add a folder for a new one; change none.
file(GLOB versions CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" version_*)
foreach(version IN LISTS versions)
  add_executable(client_${version} ${version}/client.cpp)
  target_link_libraries(client_${version} PRIVATE worldbake::objects)
  add_test(NAME compatibility.${version}
    COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/compatibility_test.py")
  set(settings "FROZEN=${CMAKE_CURRENT_SOURCE_DIR}/${version}"
    "CLIENT=$<TARGET_FILE:client_${version}>" "WORLDBAKE=$<TARGET_FILE:worldbake>")
  set_tests_properties(compatibility.${version} PROPERTIES
    LABELS compatibility ENVIRONMENT "${settings}")
endforeach()
