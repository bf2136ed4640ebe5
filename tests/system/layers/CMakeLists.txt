add_test(NAME layers.check
  COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py")
set_tests_properties(layers.check PROPERTIES LABELS layers)
