#pragma once

// The build defines WORLDBAKE_AVX2 where the compiler can make functions for processors that have
// it, in a program that also runs on those that do not.
namespace worldbake::detail {

inline bool has_avx2() {
#ifdef WORLDBAKE_AVX2
  return __builtin_cpu_supports("avx2");
#else
  return false;
#endif
}

}  // namespace worldbake::detail
