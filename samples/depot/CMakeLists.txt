# A release, an update of it, and a mod that someone made for the release.
worldbake_add_world(depot_world SOURCE world BAKE_OPTIONS --moddable)
worldbake_add_world(depot_update SOURCE world/update.yaml OUTPUT updated)
worldbake_add_world(depot_mod SOURCE mod OUTPUT modded BASE depot_world)

add_custom_command(OUTPUT game.wbp update.wbp mod.wbp
  COMMAND worldbake::worldbake pack baked -o game.wbp
  COMMAND worldbake::worldbake pack updated --since game.wbp -o update.wbp
  COMMAND worldbake::worldbake pack modded -o mod.wbp
  COMMAND worldbake::worldbake verify game.wbp --patch update.wbp --overlay mod.wbp
  DEPENDS worldbake::worldbake depot_world_bake depot_update_bake depot_mod_bake
    "${CMAKE_CURRENT_BINARY_DIR}/baked/manifest.wbm"
    "${CMAKE_CURRENT_BINARY_DIR}/updated/manifest.wbm"
    "${CMAKE_CURRENT_BINARY_DIR}/modded/manifest.wbm"
  COMMENT "Packing depot"
  VERBATIM)

add_executable(depot main.cpp game.wbp update.wbp mod.wbp)
target_link_libraries(depot PRIVATE depot_world)
