// A game in C99. It streams a level, reads typed fields, wounds a guard, and saves and restores.
#include <stdio.h>
#include <stdlib.h>
#include <worldbake/worldbake.h>

#include "world.h"

static void require(wb_status status) {
  if (status.code != WB_OK) {
    fprintf(stderr, "%s: %s\n", status.subject, wb_code_describe(status.code));
    exit(1);
  }
}

static void greet_guards(void* context, const wb_chunk_event* event) {
  (void)context;
  if (event->kind != WB_EVENT_LOADED) {
    return;
  }
  wb_objects guards;
  wb_object object;
  for (wb_chunk_objects(event->chunk, "Guard", &guards); wb_objects_next(&guards, &object);) {
    const game_Guard* guard = game_Guard_of(object);
    printf("%s, a %s\n", wb_string_text(&guard->name).data,
           guard->rank == game_Rank_sergeant ? "sergeant" : "private");
    const wb_vec2* stops = game_list_vec2_items(&guard->route);
    for (uint32_t index = 0; index < guard->route.size; ++index) {
      printf("  stops at %g, %g\n", stops[index].x, stops[index].y);
    }
  }
}

static void walk_to(wb_world* world, double x) {
  const wb_listener listener = {greet_guards, NULL};
  wb_world_set_source(world, 0, (wb_position){x, 0, 50});
  require(wb_world_settle(world, &listener));
}

static bool wound(void* context, wb_entity guard, double distance) {
  (void)context;
  printf("The arrow hits after %g units\n", distance);
  require(wb_property_set_int(wb_entity_field(guard, "hp"), 3));
  return false;
}

static void play(wb_world* world, wb_scene* scene) {
  require(wb_world_load_level(world, "main", NULL));
  walk_to(world, 50);
  const wb_query arrow = {
      .type = "Guard",
      .shape = {.kind = WB_RAY, .position = {40, 0, 50}, .direction = {1, 0, 0}, .radius = 1}};
  require(wb_scene_query(scene, &arrow, wound, NULL));

  char buffer[4096];
  wb_bytes save;
  require(wb_scene_save(scene, buffer, sizeof(buffer), NULL, &save));
  require(wb_entity_destroy(wb_scene_find(scene, "gate")));
  walk_to(world, 250);

  require(wb_scene_restore(scene, save, NULL, NULL));
  walk_to(world, 50);
  const int32_t* hp = WB_CURRENT(wb_scene_find(scene, "gate"), game_Guard, hp);
  printf("After the restore the gate guard has %d hp\n", hp != NULL ? *hp : 0);
}

int main(void) {
  wb_files files;
  wb_files_open_folder(&files, "baked");
  const wb_open_options options = {.types = game_patrol_types,
                                   .type_count = game_patrol_types_count};
  size_t size;
  require(wb_required_bytes(&files, &options, &size));
  void* for_world = malloc(size);
  wb_world world;
  require(wb_world_open(&world, &files, for_world, size, &options));

  require(wb_scene_required_bytes(&world, &size));
  void* for_scene = malloc(size);
  wb_scene scene;
  require(wb_scene_open(&scene, &world, for_scene, size));

  play(&world, &scene);

  wb_scene_close(&scene);
  wb_world_close(&world);
  wb_files_close(&files);
  free(for_scene);
  free(for_world);
  return 0;
}
