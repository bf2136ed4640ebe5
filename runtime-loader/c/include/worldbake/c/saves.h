#ifndef WORLDBAKE_C_SAVES_H
#define WORLDBAKE_C_SAVES_H

#include "worldbake/c/scene.h"

// NOLINTBEGIN: this is C.
#ifdef __cplusplus
extern "C" {
#endif

/// Zeros are the defaults, and so is a null pointer to the options.
typedef struct wb_save_options {
  wb_bytes game_bytes;
  wb_id checkpoint;
} wb_save_options;

size_t wb_scene_save_size(const wb_scene* scene, const wb_save_options* options);
wb_status wb_scene_save(const wb_scene* scene, void* buffer, size_t size,
                        const wb_save_options* options, wb_bytes* save);

enum { WB_LOSS_OBJECT, WB_LOSS_FIELD, WB_LOSS_VALUE, WB_LOSS_PREFAB, WB_LOSS_LEVEL, WB_LOSS_LAYER };

typedef struct wb_loss {
  wb_id object, name;
  wb_text field;
  int32_t kind;
  bool is_kept;
} wb_loss;

/// A call that takes a reporter also takes null.
typedef struct wb_reporter {
  void (*report)(void* context, const wb_loss* loss);
  void* context;
} wb_reporter;

typedef struct wb_restored {
  wb_text level;
  wb_id checkpoint;
  wb_bytes game_bytes;
  size_t loss_count;
} wb_restored;

/// `restored` may be null.
wb_status wb_scene_restore(wb_scene* scene, wb_bytes save, const wb_reporter* reporter,
                           wb_restored* restored);
wb_status wb_scene_state_bytes_for(const wb_scene* scene, wb_bytes save, size_t* size);
wb_status wb_scene_move_state(wb_scene* scene, void* buffer, size_t size);
wb_status wb_scene_reload(wb_scene* scene, void* scratch, size_t size, const wb_listener* listener,
                          const wb_reporter* reporter);

wb_status wb_game_bytes_of(wb_bytes save, wb_bytes* game_bytes);
wb_status wb_write_save_file(const char* path, wb_bytes save);
wb_status wb_save_file_size(const char* path, size_t* size);
wb_status wb_read_save_file(const char* path, void* buffer, size_t size, wb_bytes* save);

#ifdef __cplusplus
}
#endif
// NOLINTEND

#endif
