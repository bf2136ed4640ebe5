if(TARGET sdl_common)
  # The header of this world serves for any other, since the `wb.` types are the same in all.
  add_generated_world(viewer3d_world make_world.py)

  add_executable(viewer3d camera.cpp drawings.cpp landscape.cpp main.cpp renderer.cpp uploads.cpp window.cpp)
  target_link_libraries(viewer3d PRIVATE viewer3d_world sdl_common)
  set_target_properties(viewer3d PROPERTIES HAS_WINDOW ON)
endif()
