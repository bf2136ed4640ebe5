find_package(Threads REQUIRED)
worldbake_add_world(island_world SOURCE world BAKE_OPTIONS --werror)

add_executable(island main.cpp)
target_link_libraries(island PRIVATE island_world Threads::Threads)
