cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

find_package(worldbake REQUIRED)

# Bakes world/ into baked/ in the build folder, and makes world.hpp from its schema. It also keeps
# world.schema.json, which gives editors completion, up to date.
worldbake_add_world(world SOURCE world JSON_SCHEMA world.schema.json)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE world)
