find_package(CLI11 REQUIRED)
find_path(WORLDBAKE_RAPIDJSON_INCLUDE_DIR rapidjson/writer.h REQUIRED)

worldbake_list_sources(sources baked commands comparing printing program simulation)
add_executable(worldbake ${sources})
add_executable(worldbake::worldbake ALIAS worldbake)
worldbake_embed_files(worldbake project_template project_template)
target_precompile_headers(worldbake PRIVATE ${worldbake_baker_headers})
set_source_files_properties(program/parser.cpp PROPERTIES
  COMPILE_DEFINITIONS WORLDBAKE_VERSION="${PROJECT_VERSION}")
target_include_directories(worldbake SYSTEM PRIVATE
  "${WORLDBAKE_RAPIDJSON_INCLUDE_DIR}" "${WORLDBAKE_UTFCPP_INCLUDE_DIR}")
target_link_libraries(worldbake PRIVATE worldbake_baker worldbake::objects CLI11::CLI11)
