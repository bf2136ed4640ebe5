find_package(draco REQUIRED)
find_package(JPEG REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
pkg_check_modules(worldbake_encoders REQUIRED IMPORTED_TARGET libwebp sndfile stb)

worldbake_list_sources(sources .)
worldbake_add_tests(cooking ${sources})
target_link_libraries(cooking_tests PRIVATE
  PkgConfig::worldbake_encoders draco::draco JPEG::JPEG meshoptimizer::meshoptimizer PNG::PNG worldbake::zstd)
