worldbake_add_world(crowd SOURCE crowd.yaml)
worldbake_add_benchmark(objects crowd worldbake::objects)
target_compile_definitions(objects_benchmark PRIVATE
  "WORLDBAKE_CROWD=\"${CMAKE_CURRENT_SOURCE_DIR}/crowd.yaml\"")
