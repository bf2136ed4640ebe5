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
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN "*.py" EXCLUDE)

write_basic_package_version_file(worldbake-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT worldbake
  NAMESPACE worldbake:: FILE worldbake-targets.cmake DESTINATION "${package_folder}")
install(FILES
  "${PROJECT_BINARY_DIR}/worldbake-config-version.cmake"
  cmake/worldbake-config.cmake
  cmake/worldbake_add_world.cmake
  cmake/worldbake_find_zstd.cmake
  DESTINATION "${package_folder}")

# The remaining arguments are the libraries to link.
function(worldbake_install_pc package description requires)
  list(TRANSFORM ARGN PREPEND -l OUTPUT_VARIABLE flags)
  list(JOIN flags " " flags)
  file(RELATIVE_PATH way_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
  configure_file(cmake/worldbake.pc.in ${package}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${package}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

set(layers worldbake_objects worldbake_runtime worldbake_formats)
get_target_property(cxx_libraries worldbake_c CXX_LIBRARIES)
worldbake_install_pc(worldbake "The runtime and the object layer, for C++20" libzstd ${layers})
worldbake_install_pc(worldbake-c "The C interface, linked statically" libzstd
  worldbake_c ${layers} ${cxx_libraries})
if(WORLDBAKE_BUILD_SHARED)
  worldbake_install_pc(worldbake-c-shared "The C interface, as a shared library" "" worldbake)
endif()

file(GLOB_RECURSE runtime_files CONFIGURE_DEPENDS
  formats/*.[ch]pp runtime-loader/*.[ch]pp runtime-loader/*.h)
add_custom_command(OUTPUT worldbake.cpp
  COMMAND "${CMAKE_COMMAND}" -Doutput=worldbake.cpp -P "${CMAKE_CURRENT_LIST_DIR}/join_runtime.cmake"
  DEPENDS cmake/join_runtime.cmake ${runtime_files}
  VERBATIM)
add_custom_target(worldbake_one_file ALL DEPENDS "${PROJECT_BINARY_DIR}/worldbake.cpp")
install(FILES "${PROJECT_BINARY_DIR}/worldbake.cpp" DESTINATION "${CMAKE_INSTALL_DATADIR}/worldbake")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_CONTACT "The worldbake developers")
  set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcurl4, libzstd-dev")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  include(CPack)
endif()
