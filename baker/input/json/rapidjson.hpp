#pragma once

// Include RapidJSON through this header. RapidJSON's stack adds to a null pointer before it first
// grows, which does no harm but stops Clang's sanitizer.

#include <rapidjson/allocators.h>
#include <rapidjson/internal/swap.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif

#include <rapidjson/internal/stack.h>

#if defined(__clang__)
#pragma clang attribute pop
#endif

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>
