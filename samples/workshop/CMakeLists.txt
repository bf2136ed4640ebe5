worldbake_add_world(workshop_world SOURCE world)

add_executable(workshop main.cpp)
target_link_libraries(workshop PRIVATE workshop_world worldbake::objects)
