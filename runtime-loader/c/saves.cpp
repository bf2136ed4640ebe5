#include "runtime-loader/c/conversions.hpp"

namespace worldbake::c {
namespace {

static_assert(WB_LOSS_LAYER == static_cast<int>(Loss::Kind::layer));

SaveOptions save_options_of(const wb_save_options* options) {
  return options != nullptr ? SaveOptions{bytes_in(options->game_bytes), Id{options->checkpoint}}
                            : SaveOptions();
}

auto report_to(const wb_reporter* reporter) {
  return [reporter](const Loss& loss) {
    if (reporter != nullptr && reporter->report != nullptr) {
      const wb_loss plain{loss.object.value, loss.name.value, to_c(loss.field), to_c(loss.kind),
                          loss.is_kept};
      reporter->report(reporter->context, &plain);
    }
  };
}

}  // namespace

extern "C" {

size_t wb_scene_save_size(const wb_scene* scene, const wb_save_options* options) {
  return scene_in(scene).save_size(save_options_of(options));
}

wb_status wb_scene_save(const wb_scene* scene, void* buffer, size_t size,
                        const wb_save_options* options, wb_bytes* save) {
  return give(scene_in(scene).save(memory_at(buffer, size), save_options_of(options)), save);
}

wb_status wb_scene_restore(wb_scene* scene, wb_bytes save, const wb_reporter* reporter,
                           wb_restored* restored) {
  return give(scene_in(scene).restore(bytes_in(save), report_to(reporter)), restored,
              [](const Restored& own) {
                return wb_restored{to_c(own.level), own.checkpoint.value, to_c(own.game_bytes),
                                   own.loss_count};
              });
}

wb_status wb_scene_state_bytes_for(const wb_scene* scene, wb_bytes save, size_t* size) {
  return give(scene_in(scene).state_bytes_for(bytes_in(save)), size);
}

wb_status wb_scene_move_state(wb_scene* scene, void* buffer, size_t size) {
  return to_c(scene_in(scene).move_state(memory_at(buffer, size)));
}

wb_status wb_scene_reload(wb_scene* scene, void* scratch, size_t size, const wb_listener* listener,
                          const wb_reporter* reporter) {
  return with_listener(listener, [&](const Listener& own) {
    return scene_in(scene).reload(memory_at(scratch, size), own, report_to(reporter));
  });
}

wb_status wb_game_bytes_of(wb_bytes save, wb_bytes* game_bytes) {
  return give(game_bytes_of(bytes_in(save)), game_bytes);
}

wb_status wb_write_save_file(const char* path, wb_bytes save) {
  return to_c(write_save_file(text_at(path), bytes_in(save)));
}

wb_status wb_save_file_size(const char* path, size_t* size) {
  return give(save_file_size(text_at(path)), size);
}

wb_status wb_read_save_file(const char* path, void* buffer, size_t size, wb_bytes* save) {
  return give(read_save_file(text_at(path), memory_at(buffer, size)), save);
}

}  // extern "C"
}  // namespace worldbake::c
