set(worlds "${PROJECT_SOURCE_DIR}/tests/baker/codegen/worlds")
set(headers)
foreach(world awkward every_type)
  set(header "${CMAKE_CURRENT_BINARY_DIR}/${world}.h")
  add_custom_command(OUTPUT "${header}"
    COMMAND worldbake gen c "${worlds}/${world}.yaml" -o "${header}" --prefix ${world}
    DEPENDS worldbake "${worlds}/${world}.yaml"
    VERBATIM)
  list(APPEND headers "${header}")
endforeach()

worldbake_list_sources(sources .)
worldbake_add_tests(c ${sources} ${headers} "${PROJECT_SOURCE_DIR}/tests/baker/cooking/random_rig.cpp")
target_link_libraries(c_tests PRIVATE worldbake::c)
target_include_directories(c_tests PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(c_tests PRIVATE "WORLDBAKE_WORLDS=\"${worlds}\"")

list(TRANSFORM headers PREPEND "-include" OUTPUT_VARIABLE includes)
foreach(compiler gcc clang)
  find_program(WORLDBAKE_${compiler} ${compiler})
  foreach(standard c99 c++17)
    string(REGEX REPLACE "[0-9]" "" language ${standard})
    if(WORLDBAKE_${compiler})
      add_test(NAME c.headers_are_plain_${standard}_to_${compiler}
        COMMAND "${WORLDBAKE_${compiler}}" -x ${language} -std=${standard} -fsyntax-only -Werror -Wall -Wextra
          -Wpedantic -Wshadow -Wconversion -Wno-unused-function "-I${PROJECT_SOURCE_DIR}/runtime-loader/c/include"
          ${includes} "${PROJECT_SOURCE_DIR}/runtime-loader/c/include/worldbake/worldbake.h")
      set_tests_properties(c.headers_are_plain_${standard}_to_${compiler} PROPERTIES LABELS c)
    endif()
  endforeach()
endforeach()
