// What Microsoft's C library declares, and Wine's headers for it do not. compilers.py puts this
// before each source.
#pragma once

#define WINE_UNICODE_NATIVE
#include <locale.h>

typedef double max_align_t;

struct timespec {
  long long tv_sec;
  long tv_nsec;
};

extern "C" float _strtof_l(const char*, char**, _locale_t);
extern "C" double _strtod_l(const char*, char**, _locale_t);
extern "C" int _dupenv_s(char**, size_t*, const char*);

#define FE_DFL_ENV nullptr

template <class Real>
bool isfinite(Real);
template <class Real>
bool isinf(Real);
template <class Real>
bool isnan(Real);
template <class Real>
bool isnormal(Real);

#define IsReparseTagNameSurrogate(tag) ((tag)&0x20000000)

// Wine defines these functions, which Clang has built in.
#define __cpuid wine_cpuid
#define __cpuidex wine_cpuidex
#define _InterlockedCompareExchange128 wine_compare_exchange_128
