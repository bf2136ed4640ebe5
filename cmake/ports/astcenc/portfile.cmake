vcpkg_check_linkage(ONLY_STATIC_LIBRARY)
vcpkg_from_git(OUT_SOURCE_PATH source URL https://github.com/ARM-software/astc-encoder
  REF 2319d9c4d4af53a7fc7c52985e264ce6e8a02a9b)

# Its own project installs no static library.
file(WRITE "${source}/CMakeLists.txt" [[
cmake_minimum_required(VERSION 3.22)
project(astcenc CXX)
file(GLOB sources Source/astcenc_*.cpp)
add_library(astcenc STATIC ${sources})
target_compile_features(astcenc PRIVATE cxx_std_14)
target_compile_options(astcenc PRIVATE $<IF:$<BOOL:${MSVC}>,/fp:precise,-ffp-contract=off>)
install(TARGETS astcenc)
]])
vcpkg_cmake_configure(SOURCE_PATH "${source}")
vcpkg_cmake_install()
file(INSTALL "${source}/Source/astcenc.h" DESTINATION "${CURRENT_PACKAGES_DIR}/include")
vcpkg_install_copyright(FILE_LIST "${source}/LICENSE.txt")
