worldbake_add_world(patrol_world SOURCE world LANGUAGE C HEADER world.h)

add_executable(patrol main.c)
set_target_properties(patrol PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(patrol PRIVATE patrol_world)
