# An overlay port, which builds the checkout that it is in.
cmake_path(SET source NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../..")
string(COMPARE EQUAL "${VCPKG_LIBRARY_LINKAGE}" dynamic is_shared)

vcpkg_cmake_configure(SOURCE_PATH "${source}"
  OPTIONS -DWORLDBAKE_RUNTIME_ONLY=ON -DWORLDBAKE_BUILD_SHARED=${is_shared})
vcpkg_cmake_install()
vcpkg_cmake_config_fixup(CONFIG_PATH lib/cmake/worldbake)
vcpkg_fixup_pkgconfig()

file(REMOVE_RECURSE "${CURRENT_PACKAGES_DIR}/debug/include" "${CURRENT_PACKAGES_DIR}/debug/share"
  "${CURRENT_PACKAGES_DIR}/share/doc")
# vcpkg requires this file.
file(WRITE "${CURRENT_PACKAGES_DIR}/share/${PORT}/copyright"
  "The terms of use are those under which you were given worldbake.\n")
