#pragma once

#include <cfloat>

namespace worldbake::detail {

/// The build defines WORLDBAKE_AVX2 where the compiler can make functions for processors that have
/// it, in a program that also runs on those that do not.
inline bool has_avx2() {
#ifdef WORLDBAKE_AVX2
  return __builtin_cpu_supports("avx2");
#else
  return false;
#endif
}

/// Drops the extra precision that an x87 processor would otherwise carry along.
template <class Real>
Real rounded(Real value) {
#if FLT_EVAL_METHOD == 0
  return value;
#else
  const volatile Real stored = value;
  return stored;
#endif
}

}  // namespace worldbake::detail
