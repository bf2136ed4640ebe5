find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(yaml-cpp REQUIRED)
find_path(WORLDBAKE_UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

add_library(worldbake_baker STATIC
  bake.cpp
  declarations/name_table.cpp
  declarations/sections.cpp
  declarations/settings.cpp
  declarations/sources.cpp
  diagnostics/diagnostics.cpp
  diagnostics/wording.cpp
  geometry/transform.cpp
  layout/block.cpp
  layout/page_plan.cpp
  layout/page_writer.cpp
  layout/row.cpp
  layout/row_order.cpp
  layout/value_encoder.cpp
  levels/hierarchy.cpp
  levels/level_reader.cpp
  levels/linker.cpp
  levels/partition.cpp
  levels/region_reader.cpp
  model/build_objects.cpp
  model/link_levels.cpp
  model/read_declarations.cpp
  objects/family_builder.cpp
  objects/lineage.cpp
  objects/object_index.cpp
  objects/prefab_table.cpp
  objects/spec_reader.cpp
  objects/traits.cpp
  output/chunk_file.cpp
  output/compressor.cpp
  output/file_writer.cpp
  output/level_file.cpp
  output/manifest_file.cpp
  output/publisher.cpp
  output/resource_packs.cpp
  output/world_writer.cpp
  resources/resource_table.cpp
  schema/field_reader.cpp
  schema/saved_fields.cpp
  schema/schema.cpp
  schema/schema_reader.cpp
  schema/schema_tables.cpp
  schema/type_layout.cpp
  schema/type_names.cpp
  source/folder_listing.cpp
  source/glob.cpp
  source/missing_file.cpp
  source/source_folder.cpp
  source/text_decoding.cpp
  source/world_path.cpp
  support/dependency_order.cpp
  support/workers.cpp
  system/files.cpp
  system/posix.cpp
  values/gaps.cpp
  values/leaf_reader.cpp
  values/node_reader.cpp
  values/scalars.cpp
  values/value_reader.cpp
  values/vectors.cpp
  yaml/empty_values.cpp
  yaml/event_checker.cpp
  yaml/foreign_text.cpp
  yaml/lexing.cpp
  yaml/mapping_keys.cpp
  yaml/masked_text.cpp
  yaml/merge_keys.cpp
  yaml/skim.cpp
  yaml/syntax_errors.cpp
  yaml/tags.cpp
  yaml/tree_builder.cpp
  yaml/yaml_reader.cpp)
target_include_directories(worldbake_baker PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(worldbake_baker SYSTEM PRIVATE "${WORLDBAKE_UTFCPP_INCLUDE_DIR}")
target_link_libraries(worldbake_baker
  PUBLIC worldbake_formats fmt::fmt tsl::robin_map
  PRIVATE
    worldbake::zstd
    Threads::Threads
    # The target's name changed in yaml-cpp 0.8.
    $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
