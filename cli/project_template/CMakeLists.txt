cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

find_package(worldbake REQUIRED)

# Bakes world/ into baked/ in the build folder, and makes world.hpp from its schema.
worldbake_add_world(world SOURCE world)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE world)
