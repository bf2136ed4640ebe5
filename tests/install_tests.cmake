# Tests that use worldbake as its users do: installed, and from outside the checkout.

include(GNUInstallDirs)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(test_prefix "${CMAKE_CURRENT_BINARY_DIR}/installed")

add_test(NAME packaging.uninstall COMMAND "${CMAKE_COMMAND}" -E rm -rf "${test_prefix}")
add_test(NAME packaging.install
  COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --prefix "${test_prefix}")
set_tests_properties(packaging.uninstall packaging.install PROPERTIES FIXTURES_SETUP installed)
set_tests_properties(packaging.install PROPERTIES DEPENDS packaging.uninstall)

# Adds the test `label.name`, which runs a Python script with the remaining arguments. In its
# environment the installed program and package are found, and code is compiled to suit them.
function(worldbake_add_install_test label name script)
  add_test(NAME ${label}.${name}
    COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
  set(flags "")
  if(WORLDBAKE_SANITIZERS)
    set(flags "-fsanitize=${WORLDBAKE_SANITIZERS} -fno-sanitize=vptr -fno-sanitize-recover=all")
  endif()
  set(libraries "${test_prefix}/${CMAKE_INSTALL_LIBDIR}")
  set(paths "PATH=path_list_prepend:${test_prefix}/bin" "PKG_CONFIG_PATH=set:${libraries}/pkgconfig"
    "LD_LIBRARY_PATH=path_list_prepend:${libraries}" "LIBRARY_PATH=path_list_prepend:${libraries}")
  set_tests_properties(${label}.${name} PROPERTIES
    LABELS ${label}
    FIXTURES_REQUIRED installed
    ENVIRONMENT "CMAKE_PREFIX_PATH=${test_prefix};CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${flags}"
    ENVIRONMENT_MODIFICATION "${paths}")
endfunction()
