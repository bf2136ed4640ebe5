if(TARGET sdl_common)
  add_generated_world(castaway_world make_world.py "${CMAKE_CURRENT_SOURCE_DIR}/world")

  add_executable(castaway drawing.cpp game.cpp main.cpp)
  target_link_libraries(castaway PRIVATE castaway_world sdl_common worldbake::objects)
  set_target_properties(castaway PROPERTIES HAS_WINDOW ON)
endif()
