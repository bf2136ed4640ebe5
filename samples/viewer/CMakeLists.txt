if(TARGET sdl_common)
  # The header of this small world serves for any other, since the `wb.` types are the same in all.
  add_generated_world(viewer_world make_world.py)

  add_executable(viewer main.cpp map_view.cpp outlines.cpp pictures.cpp tiles.cpp)
  target_link_libraries(viewer PRIVATE viewer_world sdl_common)
  set_target_properties(viewer PROPERTIES HAS_WINDOW ON)
endif()
