add_executable(count_steps count_steps.cpp)
target_compile_features(count_steps PRIVATE cxx_std_20)

worldbake_add_world(maze_world SOURCE world COOKER steps=count_steps)

add_executable(maze main.cpp)
target_link_libraries(maze PRIVATE maze_world)
