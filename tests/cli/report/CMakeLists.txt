add_test(NAME report.page
  COMMAND Python3::Interpreter -B -m unittest discover --pattern "*_test.py"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(report.page PROPERTIES
  LABELS report
  ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:$<TARGET_FILE_DIR:worldbake>")
