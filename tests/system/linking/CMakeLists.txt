add_executable(plain_game plain_game.cpp)
# The shared zstd comes first, so that the program holds only our own code.
target_link_options(plain_game PRIVATE LINKER:--no-as-needed)
target_link_libraries(plain_game PRIVATE zstd worldbake::runtime)

string(REPLACE "," "+" sanitizers "${WORLDBAKE_SANITIZERS}")
set(is_plain_release "$<AND:$<CONFIG:Release>,$<STREQUAL:${sanitizers},>>")
add_test(NAME linking.plain_game
  COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/linking_test.py")
set_tests_properties(linking.plain_game PROPERTIES LABELS linking
  ENVIRONMENT "GAME=$<TARGET_FILE:plain_game>;IS_PLAIN_RELEASE=${is_plain_release}")
