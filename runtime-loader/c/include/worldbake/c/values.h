#ifndef WORLDBAKE_C_VALUES_H
#define WORLDBAKE_C_VALUES_H

// Statuses, and the plain values that fields hold.

// NOLINTBEGIN: this is C.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define WB_CAST(type, value) static_cast<type>(value)
extern "C" {
#else
#define WB_CAST(type, value) ((type)(value))
#endif

typedef int32_t wb_code;

enum {
  WB_OK,
  WB_FILE_MISSING,
  WB_FILE_TOO_SHORT,
  WB_READ_FAILED,
  WB_NOT_BAKED_DATA,
  WB_NEWER_FORMAT,
  WB_WRONG_BAKE,
  WB_DAMAGED,
  WB_OUT_OF_MEMORY,
  WB_UNKNOWN_LEVEL,
  WB_UNKNOWN_CHUNK,
  WB_NOT_LOADED,
  WB_NOT_PRESENT,
  WB_WRONG_TYPE,
  WB_LAYOUT_MISMATCH,
  WB_LOADING,
  WB_DEPENDENCY_FAILED,
  WB_UNKNOWN_LAYER,
  WB_BAD_SOURCE,
  WB_DESTROYED,
  WB_STALE_HANDLE,
  WB_NOT_SAVED,
  WB_OUT_OF_RANGE,
  WB_STATE_FULL,
  WB_TOO_MANY_SPAWNED,
  WB_CLASS_STORAGE_FULL,
  WB_BAD_CLASS,
  WB_BUSY,
  WB_NOT_A_SAVE,
  WB_WRITE_FAILED,
  WB_ON_DEMAND_FULL,
  WB_NOT_ON_DEMAND,
  WB_WRONG_WORLD,
  WB_UNKNOWN_TYPE,
  WB_TOO_MANY_MOVED,
  WB_TRAVELLERS_FULL,
  WB_WRONG_BASE,
  WB_TOO_MANY_PATCHES,
  WB_OVERLAY_MISFIT,
};

typedef struct wb_status {
  wb_code code;
  char subject[64];  ///< The file, level or type that a failure concerns, or empty text.
} wb_status;

const char* wb_code_name(wb_code code);
const char* wb_code_describe(wb_code code);

/// UTF-8, which need not be followed by a zero byte. Print it with `%.*s`.
typedef struct wb_text {
  const char* data;
  size_t size;
} wb_text;

typedef struct wb_bytes {
  const void* data;
  size_t size;
} wb_bytes;

typedef uint64_t wb_id;

wb_id wb_id_of(const char* name);

typedef struct wb_vec2 {
  float x, y;
} wb_vec2;

typedef struct wb_vec3 {
  float x, y, z;
} wb_vec3;

typedef struct wb_vec4 {
  float x, y, z, w;
} wb_vec4;

typedef struct wb_quat {
  float x, y, z, w;
} wb_quat;

typedef struct wb_color {
  uint8_t r, g, b, a;
} wb_color;

typedef struct wb_position {
  double x, y, z;
} wb_position;

/// These are its columns.
typedef struct wb_mat4 {
  wb_vec4 x, y, z, origin;
} wb_mat4;

typedef struct wb_usage {
  size_t capacity, used, peak;
} wb_usage;

/// What a generated header believes about one type or struct. It must outlive the world.
typedef struct wb_type {
  const char* name;
  uint64_t name_hash;
  uint64_t layout_hash;
  uint64_t digest[2];
} wb_type;

/// Where an offset in a page leads, or null if it is zero. An offset counts from its own address,
/// so a copy of one leads astray.
static inline const void* wb_follow(const int32_t* offset) {
#ifdef __cplusplus
  return *offset != 0 ? reinterpret_cast<const void*>(reinterpret_cast<intptr_t>(offset) + *offset)
                      : nullptr;
#else
  return *offset != 0 ? (const void*)((intptr_t)offset + *offset) : NULL;
#endif
}

/// A `string` field, or an `optional<string>`, which is null if `offset` is zero. Do not copy it.
typedef struct wb_string {
  int32_t offset;
} wb_string;

/// This text is followed by a zero byte.
static inline wb_text wb_string_text(const wb_string* string) {
  const uint32_t* size = WB_CAST(const uint32_t*, wb_follow(&string->offset));
  wb_text text = {"", 0};
  if (size) {
    text.data = WB_CAST(const char*, WB_CAST(const void*, size + 1));
    text.size = *size;
  }
  return text;
}

#ifdef __cplusplus
}
#endif
// NOLINTEND

#endif
