worldbake_list_sources(sources .)
add_library(worldbake_formats STATIC ${sources})
worldbake_make_embeddable(worldbake_formats)
worldbake_keep_small(file/fragments.cpp file/implied_hashes.cpp schema/layout_*.cpp
  schema/schema_check.cpp)
target_precompile_headers(worldbake_formats PRIVATE ${worldbake_runtime_headers})
target_include_directories(worldbake_formats SYSTEM PRIVATE "${WORLDBAKE_XXHASH_INCLUDE_DIR}")

if(NOT MSVC)
  # This lets the compiler use vector square roots, which are just as exact.
  set_source_files_properties(page/lane_decoding.cpp PROPERTIES
    COMPILE_OPTIONS -fno-math-errno SKIP_PRECOMPILE_HEADERS ON)
endif()

# MinGW's GCC does not align the stack for AVX.
if(NOT WIN32 AND NOT EMSCRIPTEN)
  include(CheckCXXSourceCompiles)
  # On other processors Clang takes this question with a mere warning, but it has no such header.
  check_cxx_source_compiles([[
    #include <immintrin.h>
    int main() { return __builtin_cpu_supports("avx2"); }]] WORLDBAKE_CAN_ASK_FOR_AVX2)
  if(WORLDBAKE_CAN_ASK_FOR_AVX2)
    target_compile_definitions(worldbake_formats PRIVATE WORLDBAKE_AVX2)
    set_source_files_properties(hashing/hash_avx2.cpp PROPERTIES
      COMPILE_OPTIONS -mavx2 SKIP_PRECOMPILE_HEADERS ON)
  endif()
endif()
