find_package(JPEG REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
pkg_check_modules(worldbake_encoders REQUIRED IMPORTED_TARGET sndfile stb)

worldbake_list_sources(sources .)
worldbake_add_tests(cooking ${sources})
target_link_libraries(cooking_tests PRIVATE JPEG::JPEG PkgConfig::worldbake_encoders PNG::PNG)
