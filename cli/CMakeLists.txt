find_package(CLI11 REQUIRED)
find_package(ZLIB REQUIRED)
find_path(WORLDBAKE_RAPIDJSON_INCLUDE_DIR rapidjson/writer.h REQUIRED)

worldbake_list_sources(sources .)
list(FILTER sources EXCLUDE REGEX "^(\\./)?(main\\.cpp|project_template/)")
add_library(worldbake_cli STATIC ${sources})
worldbake_join_sources(worldbake_cli)
worldbake_embed_files(worldbake_cli project_template project_template)
worldbake_embed_files(worldbake_cli report_page report/page)
worldbake_embed_files(worldbake_cli completion_scripts shell/scripts)
target_compile_definitions(worldbake_cli PRIVATE WORLDBAKE_VERSION="${PROJECT_VERSION}")
# The commands spend their time in the baker, the runtime and the libraries.
target_compile_options(worldbake_cli PRIVATE ${worldbake_cold_code})
target_include_directories(worldbake_cli SYSTEM PRIVATE
  "${WORLDBAKE_RAPIDJSON_INCLUDE_DIR}" "${WORLDBAKE_UTFCPP_INCLUDE_DIR}")
target_link_libraries(worldbake_cli
  PUBLIC worldbake_baker worldbake::objects
  PRIVATE CLI11::CLI11 ZLIB::ZLIB)

add_executable(worldbake main.cpp)
add_executable(worldbake::worldbake ALIAS worldbake)
target_link_libraries(worldbake PRIVATE worldbake_cli)
if(MSVC)
  target_sources(worldbake PRIVATE windows/worldbake.manifest)
  target_link_options(worldbake PRIVATE /STACK:8388608)  # As much as on Linux.
elseif(WIN32)
  target_sources(worldbake PRIVATE windows/worldbake.rc)
endif()

# The program describes itself, into folders that are laid out as they are installed.
if(WORLDBAKE_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  set(share "${PROJECT_BINARY_DIR}/share")
  add_custom_command(TARGET worldbake POST_BUILD
    COMMAND worldbake gen completion bash -o "${share}/bash-completion/completions/worldbake"
    COMMAND worldbake gen completion zsh -o "${share}/zsh/site-functions/_worldbake"
    COMMAND worldbake gen man -o "${share}/man/man1/worldbake.1"
    VERBATIM)
endif()
