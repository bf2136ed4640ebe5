worldbake_add_tests(packaging init_test.cpp)
worldbake_add_install_test(packaging install_packages install_packages_test.py)

# Built here too, so that it meets the project's warnings and clang-tidy.
set(template "${PROJECT_SOURCE_DIR}/cli/project_template")
worldbake_add_world(project_template_world SOURCE "${template}/world" HEADER world.hpp)
add_library(project_template OBJECT "${template}/main.cpp")
target_link_libraries(project_template PRIVATE project_template_world)

set(tests
  init_project_builds_and_follows_its_sources
  runtime_links_into_a_shared_library
  misuse_of_add_world_is_named)
# A sanitizer would find nothing new in these.
if(NOT WORLDBAKE_SANITIZERS)
  list(APPEND tests
    a_mistake_fails_the_build_but_the_game_still_compiles
    archive_works_wherever_it_is_unpacked
    debian_package_works_and_names_what_it_needs
    fetch_content_builds_the_runtime_alone
    fetch_content_brings_the_baker_too)
endif()

foreach(test IN LISTS tests)
  worldbake_add_install_test(packaging ${test} packaging_test.py Packaging.test_${test})
  set_property(TEST packaging.${test} APPEND PROPERTY ENVIRONMENT
    "WORLDBAKE_SOURCE=${PROJECT_SOURCE_DIR}" "WORLDBAKE_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

if(NOT WORLDBAKE_SANITIZERS AND WORLDBAKE_BUILD_SHARED)
  worldbake_add_install_test(packaging ways_in ways_in_test.py)
  set_property(TEST packaging.ways_in APPEND PROPERTY ENVIRONMENT "WORLDBAKE_SOURCE=${PROJECT_SOURCE_DIR}")
endif()

if(NOT WORLDBAKE_SANITIZERS)
  # CPack writes in the build folder.
  set_tests_properties(
    packaging.archive_works_wherever_it_is_unpacked
    packaging.debian_package_works_and_names_what_it_needs
    PROPERTIES RESOURCE_LOCK cpack)
endif()
