worldbake_add_world(harbor_world SOURCE world)

add_executable(harbor main.cpp)
target_link_libraries(harbor PRIVATE harbor_world)
