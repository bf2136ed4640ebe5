#pragma once

// Keeps the runtime's floating-point results the same whatever flags a game builds it with. Pages
// are decoded by arithmetic that must round as the baker's did, saves hold computed positions, and
// checks must see a NaN. Every source that computes includes this, directly or through
// container.hpp. No public header may, because the pragmas would then reach the game's own code.
//
// Our CMake files put exact flags after the game's, and define WORLDBAKE_EXACT_MATH_FLAGS to say
// so. In any other build, fast maths is refused. Compilers use fused multiply-adds by default, so
// those are switched off instead, wherever a pragma can do that.

#include <bit>
#include <cstdint>

#define WORLDBAKE_FAST_MATH_REFUSAL \
  "worldbake needs exact arithmetic: compile its sources with -fno-fast-math, or /fp:precise"

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    defined(__NO_SIGNED_ZEROS__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    defined(_M_FP_FAST)
static_assert(false, WORLDBAKE_FAST_MATH_REFUSAL);
#endif

static_assert(sizeof(0.1) == sizeof(double),  // NOLINT(bugprone-sizeof-expression)
              "worldbake needs exact arithmetic: compile it without -fsingle-precision-constant");

namespace worldbake::detail {

#if defined(__clang__) && defined(__OPTIMIZE__)
[[gnu::error(WORLDBAKE_FAST_MATH_REFUSAL)]] void refuse_fast_math();

/// Clang defines no macro for the separate parts of -ffast-math. Its optimiser can answer one of
/// these comparisons without knowing `number` only under such a part, and the call that then
/// remains is a compile error. This has to come before the pragmas, which would hide the flags.
[[gnu::used]] inline void detect_fast_math(double number) {
  using Bits = std::uint64_t;
  if (__builtin_constant_p(__builtin_isnan(number)) != 0 ||
      __builtin_constant_p(number * number == __builtin_inf()) != 0 ||
      __builtin_constant_p(__builtin_bit_cast(Bits, number + 0.0) ==
                           __builtin_bit_cast(Bits, number)) != 0 ||
      __builtin_constant_p(__builtin_bit_cast(Bits, number / 10) ==
                           __builtin_bit_cast(Bits, number * 0.1)) != 0) {
    refuse_fast_math();
  }
}
#endif

/// Use this in place of `std::isfinite`. Where that is not inlined, the linker may pick the game's
/// copy of it, and under -ffast-math that copy is true of every number.
constexpr bool is_finite(double number) {
  constexpr std::uint64_t exponent_bits = 0x7FF0'0000'0000'0000;
  return (std::bit_cast<std::uint64_t>(number) & exponent_bits) != exponent_bits;
}

}  // namespace worldbake::detail

#ifndef WORLDBAKE_EXACT_MATH_FLAGS
#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(precise, on)
#pragma clang fp contract(off)
// Under -ffp-contract=fast, which cannot be detected, Clang disregards the pragma above. For x86 it
// does not fuse operations that may trap. For other processors only the flag will do.
#if defined(__FMA__) || defined(__FMA4__)
#pragma clang fp exceptions(maytrap)
#elif !defined(__x86_64__) && !defined(__i386__) && !defined(__wasm__)
#error "worldbake needs exact arithmetic: use -ffp-contract=off -DWORLDBAKE_EXACT_MATH_FLAGS"
#endif
#pragma clang diagnostic pop
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__FP_FAST_FMA) || defined(__FP_FAST_FMAF)
#pragma GCC optimize("fp-contract=off")
#endif
#endif
