file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
foreach(page IN LISTS pages)
  get_filename_component(name "${page}" NAME_WE)
  worldbake_add_install_test(docs ${name} run_examples.py "${page}")
endforeach()

worldbake_add_install_test(docs runner run_examples_test.py)
worldbake_add_install_test(docs links links_test.py ${pages})
