worldbake_add_world(dungeon_world SOURCE world)

add_executable(dungeon main.cpp)
target_link_libraries(dungeon PRIVATE dungeon_world worldbake::objects)
