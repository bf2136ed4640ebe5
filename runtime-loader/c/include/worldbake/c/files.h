#ifndef WORLDBAKE_C_FILES_H
#define WORLDBAKE_C_FILES_H

#include "worldbake/c/values.h"

// NOLINTBEGIN: this is C.
#ifdef __cplusplus
extern "C" {
#endif

/// A source of baked files. Open it with one of the functions below, and do not move it until it is
/// closed. After a failure it has no files, and needs no closing.
typedef struct wb_files {
  uint64_t opaque[768];
} wb_files;

void wb_files_open_folder(wb_files* files, const char* path);

/// Fills all of `target`, and gives `WB_OK`, `WB_FILE_MISSING`, `WB_FILE_TOO_SHORT` or
/// `WB_READ_FAILED`. Several jobs may call it at once.
typedef wb_code (*wb_read_function)(void* context, const char* name, uint64_t offset, void* target,
                                    size_t size);

void wb_files_open_custom(wb_files* files, wb_read_function read, void* context);

wb_status wb_files_open_pack(wb_files* files, const char* path);
wb_status wb_files_open_pack_bytes(wb_files* files, const void* pack, size_t size);

/// Reads other files, such as a folder, as if they were a pack, so that patches can go on them.
wb_status wb_files_open_as_pack(wb_files* files, wb_files* base);

/// These fail with `WB_WRONG_TYPE` unless the files are a pack.
wb_status wb_files_add_patch(wb_files* files, const char* path);
wb_status wb_files_add_patch_bytes(wb_files* files, const void* patch, size_t size);

/// What has come of merging overlays.
typedef struct wb_merge {
  void* unused;  ///< The end of the memory, which is the game's again.
  size_t unused_size;
  size_t peak_bytes;
  size_t refused;    ///< The index of the overlay that was refused, or else the count of overlays.
  char reason[192];  ///< Why it was.
} wb_merge;

/// `merge` may be null.
wb_status wb_files_open_overlays(wb_files* files, wb_files* base, wb_files* const* overlays,
                                 size_t count, void* memory, size_t size, wb_merge* merge);

void wb_files_close(wb_files* files);

#ifdef __cplusplus
}
#endif
// NOLINTEND

#endif
