# What `cmake --install` installs, and the archives that CPack makes of it.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/worldbake")

get_property(libraries GLOBAL PROPERTY WORLDBAKE_EMBEDDABLE_TARGETS)
foreach(library IN LISTS libraries)
  install(TARGETS ${library} EXPORT worldbake INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  get_target_property(folder ${library} SOURCE_DIR)
  install(DIRECTORY "${folder}/include/" TYPE INCLUDE OPTIONAL)
endforeach()
if(NOT WORLDBAKE_RUNTIME_ONLY)
  install(TARGETS worldbake EXPORT worldbake)
  set(share "${PROJECT_BINARY_DIR}/share")
  install(DIRECTORY "${share}/bash-completion" "${share}/zsh" TYPE DATA OPTIONAL)
  install(DIRECTORY "${share}/man/" TYPE MAN OPTIONAL)
endif()
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN "*.py" EXCLUDE)

write_basic_package_version_file(worldbake-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT worldbake
  NAMESPACE worldbake:: FILE worldbake-targets.cmake DESTINATION "${package_folder}")
install(FILES
  "${PROJECT_BINARY_DIR}/worldbake-config-version.cmake"
  cmake/worldbake-config.cmake
  cmake/worldbake_add_world.cmake
  cmake/worldbake_find_zstd.cmake
  DESTINATION "${package_folder}")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_CONTACT "The worldbake developers")
  set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libzstd-dev)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  include(CPack)
endif()
