// A game that has baked files open, until a line of input tells it to load its level and end.
//
//   holding_game PACK [OTHER FILE TO HOLD OPEN, AS FOPEN DOES]
#include <stdio.h>
#include <worldbake/worldbake.h>

static char memory[1 << 20];

int main(int count, char** arguments) {
  wb_files files;
  wb_world world;
  FILE* other = count > 2 ? fopen(arguments[2], "rb") : NULL;
  if (wb_files_open_pack(&files, arguments[1]).code != WB_OK ||
      wb_world_open(&world, &files, memory, sizeof(memory), NULL).code != WB_OK ||
      (count > 2 && other == NULL)) {
    return 1;
  }
  puts("open");
  fflush(stdout);
  getchar();
  const wb_code code = wb_world_load_level(&world, "main", NULL).code;
  printf("%s\n",
         wb_code_describe(code != WB_OK ? code : wb_object_code(wb_world_find(&world, "old"))));
  return code != WB_OK;
}
