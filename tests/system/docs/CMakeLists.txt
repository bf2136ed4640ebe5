file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
worldbake_add_install_test(docs runner run_examples_test.py)
worldbake_add_install_test(docs links links_test.py ${pages})

# These two pages use compilers that know nothing of this build's sanitizers.
find_program(WORLDBAKE_RUSTC rustc)
find_program(WORLDBAKE_MCS mcs)
if(WORLDBAKE_SANITIZERS)
  list(FILTER pages EXCLUDE REGEX "/(c-interface|other-languages)\\.md$")
elseif(NOT WORLDBAKE_RUSTC OR NOT WORLDBAKE_MCS OR NOT WORLDBAKE_BUILD_SHARED)
  message(STATUS "docs/other-languages.md is not tested: it needs rustc, mcs and the shared library")
  list(FILTER pages EXCLUDE REGEX "/other-languages\\.md$")
endif()

foreach(page IN LISTS pages)
  get_filename_component(name "${page}" NAME_WE)
  worldbake_add_install_test(docs ${name} run_examples.py "${page}")
endforeach()
