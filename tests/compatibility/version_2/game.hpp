// The schema of the world 'vale'.
// Written by `worldbake gen cpp`: change the schema, not this file.
// NOLINTBEGIN
// clang-format off
#ifndef WORLDBAKE_game_vale_HPP
#define WORLDBAKE_game_vale_HPP

#include <cstddef>
#include <cstdint>

#include <worldbake/values.hpp>

namespace game {

struct wb_TerrainMap;

struct alignas(8) Prop {
  worldbake::ResourceRef<worldbake::ResourceKind::mesh> mesh{};
};

struct alignas(8) Puppet {
  worldbake::ResourceRef<worldbake::ResourceKind::skeleton> bones{};
  worldbake::ResourceRef<worldbake::ResourceKind::animation> clip{};
  worldbake::ResourceRef<worldbake::ResourceKind::mesh> mesh{};
};

struct Stall {
  /// Saved.
  std::int32_t coins = 1;
  worldbake::String cry{};
};

struct alignas(8) Stock {
  worldbake::Optional<worldbake::Ref<>> owner{};
  worldbake::List<worldbake::String> goods{};
  worldbake::Map<float> prices{};
};

/// The chunk that is named layer_i_j.
/// Called `wb.Cell` in the schema.
struct alignas(8) wb_Cell {
  std::int64_t i{};
  std::int64_t j{};
  worldbake::String layer{};
  std::uint8_t padding_at_20[4]{};
};

/// Read these with worldbake::Instances.
/// Called `wb.Copies` in the schema.
struct wb_Copies {
  worldbake::List<std::uint8_t> bytes{};
};

/// Read these with worldbake::Terrain.
/// Called `wb.Heights` in the schema.
struct wb_Heights {
  worldbake::List<std::uint16_t> samples{};
};

/// A mesh in the space of a copy.
/// Called `wb.InstanceMesh` in the schema.
struct alignas(8) wb_InstanceMesh {
  worldbake::ResourceRef<worldbake::ResourceKind::mesh> mesh{};
  worldbake::Vec3 position{};
  worldbake::Quat rotation{};
  worldbake::Vec3 scale{};
};

/// The copies of one prefab in one cell. See worldbake::Instances.
/// Called `wb.Instances` in the schema.
struct alignas(8) wb_Instances {
  /// What saves know these copies by.
  std::uint64_t group{};
  game::wb_Copies copies{};
  std::uint32_t count{};
  worldbake::List<game::wb_InstanceMesh> meshes{};
  /// That of its entry in scatter or instances.
  worldbake::String name{};
  /// Its name. That does not bake it, or keep its art loaded.
  worldbake::String prefab{};
  /// Of each copy before scale.
  float radius{};
};

/// A likeness of the terrain and the meshes in other chunks. See worldbake::StandIn.
/// Called `wb.StandIn` in the schema.
struct alignas(8) wb_StandIn {
  /// It has a submesh for each part.
  worldbake::ResourceRef<worldbake::ResourceKind::mesh> mesh{};
  /// Its own.
  worldbake::String layer{};
  /// The chunks that it stands for.
  worldbake::List<game::wb_Cell> parts{};
  std::uint8_t padding_at_20[4]{};
};

/// Some of the copies in another chunk. See worldbake::StandIn and worldbake::Instances.
/// Called `wb.StandInInstances` in the schema.
struct alignas(8) wb_StandInInstances {
  /// What saves know these copies by.
  std::uint64_t group{};
  game::wb_Copies copies{};
  std::uint32_t count{};
  /// Its own.
  worldbake::String layer{};
  worldbake::List<game::wb_InstanceMesh> meshes{};
  /// That of its entry in scatter or instances.
  worldbake::String name{};
  /// The chunks that it stands for.
  worldbake::List<game::wb_Cell> parts{};
  /// Its name. That does not bake it, or keep its art loaded.
  worldbake::String prefab{};
  /// Of each copy before scale.
  float radius{};
  std::uint8_t padding_at_52[4]{};
};

/// A patch's columns or its rows.
/// Called `wb.TerrainAxis` in the schema.
struct alignas(8) wb_TerrainAxis {
  /// Where the whole terrain starts.
  double start{};
  double step{};
  std::uint32_t count{};
  /// Among those of the whole terrain.
  std::uint32_t first{};
};

/// One cell's patch of a terrain. See worldbake::Terrain.
/// Called `wb.Terrain` in the schema.
struct alignas(8) wb_Terrain {
  game::wb_TerrainAxis columns{};
  double height_step{};
  /// The height of a sample of zero.
  double lowest{};
  worldbake::ResourceRef<worldbake::ResourceKind::mesh> mesh{};
  game::wb_TerrainAxis rows{};
  game::wb_Heights heights{};
  worldbake::Map<game::wb_TerrainMap> maps{};
  worldbake::String name{};
  bool z_up{};
  std::uint8_t padding_at_93[3]{};
};

/// A patch's part of an image. It is read at a vertex's UV times scale plus offset.
/// Called `wb.TerrainMap` in the schema.
struct alignas(8) wb_TerrainMap {
  worldbake::ResourceRef<worldbake::ResourceKind::texture> texture{};
  worldbake::Vec2 offset{};
  worldbake::Vec2 scale{};
};

}  // namespace game

// The rest is for the compiler and the runtime: the layouts that chunks have.

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
#endif

template <>
struct worldbake::detail::Generated<game::Prop> {
  static constexpr Expectation expected{"Prop", 0xdca2cd8b5d14c8c3, 0x43b89804d2920b0e,
                                        {0xa1e2f3c185927fa3, 0xb2df6648b84dbf19}};
};
static_assert(sizeof(game::Prop) == 8 && alignof(game::Prop) == 8);
static_assert(offsetof(game::Prop, mesh) == 0);

template <>
struct worldbake::detail::Generated<game::Puppet> {
  static constexpr Expectation expected{"Puppet", 0x93e00925068fe85f, 0x504ff7a0316d537d,
                                        {0x1d8a2720fcd437d2, 0xef63a990cec3beb9}};
};
static_assert(sizeof(game::Puppet) == 24 && alignof(game::Puppet) == 8);
static_assert(offsetof(game::Puppet, bones) == 0);
static_assert(offsetof(game::Puppet, clip) == 8);
static_assert(offsetof(game::Puppet, mesh) == 16);

template <>
struct worldbake::detail::Generated<game::Stall> {
  static constexpr Expectation expected{"Stall", 0x5beff644fafc3478, 0x374de2ed9b8ac1aa,
                                        {0x5a79c1f550dc98db, 0x595d2ae2c7403522}};
};
static_assert(sizeof(game::Stall) == 8 && alignof(game::Stall) == 4);
static_assert(offsetof(game::Stall, coins) == 0);
static_assert(offsetof(game::Stall, cry) == 4);

template <>
struct worldbake::detail::Generated<game::Stock> {
  static constexpr Expectation expected{"Stock", 0x5d89f2db7fe3a1e2, 0xa6915aa00280f153,
                                        {0x13e32d7f1642f0a2, 0x9383e4bfec712b03}};
};
static_assert(sizeof(game::Stock) == 24 && alignof(game::Stock) == 8);
static_assert(offsetof(game::Stock, owner) == 0);
static_assert(offsetof(game::Stock, goods) == 8);
static_assert(offsetof(game::Stock, prices) == 16);

template <>
struct worldbake::detail::Generated<game::wb_Cell> {
  static constexpr Expectation expected{"wb.Cell", 0x35fb3ab89e7c1463, 0x199a77cec15a377b,
                                        {0x5e570e4f75f93b0f, 0x278b36a5928ab34c}};
};
static_assert(sizeof(game::wb_Cell) == 24 && alignof(game::wb_Cell) == 8);
static_assert(offsetof(game::wb_Cell, i) == 0);
static_assert(offsetof(game::wb_Cell, j) == 8);
static_assert(offsetof(game::wb_Cell, layer) == 16);

template <>
struct worldbake::detail::Generated<game::wb_Copies> {
  static constexpr Expectation expected{"wb.Copies", 0xbeef5dddb64d8468, 0x77bdb2866ed8ddb7,
                                        {0xeec56c1fc300df55, 0xacc80d788df92692}};
};
static_assert(sizeof(game::wb_Copies) == 8 && alignof(game::wb_Copies) == 4);
static_assert(offsetof(game::wb_Copies, bytes) == 0);

template <>
struct worldbake::detail::Generated<game::wb_Heights> {
  static constexpr Expectation expected{"wb.Heights", 0x89061dee969d4d6b, 0x77c334f4da56f665,
                                        {0xc35c965e2d415c7b, 0xb599712d5851582a}};
};
static_assert(sizeof(game::wb_Heights) == 8 && alignof(game::wb_Heights) == 4);
static_assert(offsetof(game::wb_Heights, samples) == 0);

template <>
struct worldbake::detail::Generated<game::wb_InstanceMesh> {
  static constexpr Expectation expected{"wb.InstanceMesh", 0x873296d90666227a, 0x516462272828a753,
                                        {0x8818b9e06d06c449, 0xca024c61b882f156}};
};
static_assert(sizeof(game::wb_InstanceMesh) == 48 && alignof(game::wb_InstanceMesh) == 8);
static_assert(offsetof(game::wb_InstanceMesh, mesh) == 0);
static_assert(offsetof(game::wb_InstanceMesh, position) == 8);
static_assert(offsetof(game::wb_InstanceMesh, rotation) == 20);
static_assert(offsetof(game::wb_InstanceMesh, scale) == 36);

template <>
struct worldbake::detail::Generated<game::wb_Instances> {
  static constexpr Expectation expected{"wb.Instances", 0x0a0d7b61d1e12c85, 0x960ee8e24a68ce1b,
                                        {0x567247d82de34fb5, 0x6de678c7c9ec7191}};
};
static_assert(sizeof(game::wb_Instances) == 40 && alignof(game::wb_Instances) == 8);
static_assert(offsetof(game::wb_Instances, group) == 0);
static_assert(offsetof(game::wb_Instances, copies) == 8);
static_assert(offsetof(game::wb_Instances, count) == 16);
static_assert(offsetof(game::wb_Instances, meshes) == 20);
static_assert(offsetof(game::wb_Instances, name) == 28);
static_assert(offsetof(game::wb_Instances, prefab) == 32);
static_assert(offsetof(game::wb_Instances, radius) == 36);

template <>
struct worldbake::detail::Generated<game::wb_StandIn> {
  static constexpr Expectation expected{"wb.StandIn", 0x2db43bf1f643f7eb, 0x2e8e92076fdf6d32,
                                        {0x67509afad403554c, 0x38cfc7e1cf1a197a}};
};
static_assert(sizeof(game::wb_StandIn) == 24 && alignof(game::wb_StandIn) == 8);
static_assert(offsetof(game::wb_StandIn, mesh) == 0);
static_assert(offsetof(game::wb_StandIn, layer) == 8);
static_assert(offsetof(game::wb_StandIn, parts) == 12);

template <>
struct worldbake::detail::Generated<game::wb_StandInInstances> {
  static constexpr Expectation expected{"wb.StandInInstances", 0x76b87a0f45710682, 0x4dc15d41faadf3a8,
                                        {0x5e4057b62698096c, 0xcabcbc9825e08173}};
};
static_assert(sizeof(game::wb_StandInInstances) == 56 && alignof(game::wb_StandInInstances) == 8);
static_assert(offsetof(game::wb_StandInInstances, group) == 0);
static_assert(offsetof(game::wb_StandInInstances, copies) == 8);
static_assert(offsetof(game::wb_StandInInstances, count) == 16);
static_assert(offsetof(game::wb_StandInInstances, layer) == 20);
static_assert(offsetof(game::wb_StandInInstances, meshes) == 24);
static_assert(offsetof(game::wb_StandInInstances, name) == 32);
static_assert(offsetof(game::wb_StandInInstances, parts) == 36);
static_assert(offsetof(game::wb_StandInInstances, prefab) == 44);
static_assert(offsetof(game::wb_StandInInstances, radius) == 48);

template <>
struct worldbake::detail::Generated<game::wb_TerrainAxis> {
  static constexpr Expectation expected{"wb.TerrainAxis", 0x5ea9e4b072cdf094, 0x7c50946d3b6a47d9,
                                        {0x8dda26e7fca6f440, 0x2d72e9e9828c136d}};
};
static_assert(sizeof(game::wb_TerrainAxis) == 24 && alignof(game::wb_TerrainAxis) == 8);
static_assert(offsetof(game::wb_TerrainAxis, start) == 0);
static_assert(offsetof(game::wb_TerrainAxis, step) == 8);
static_assert(offsetof(game::wb_TerrainAxis, count) == 16);
static_assert(offsetof(game::wb_TerrainAxis, first) == 20);

template <>
struct worldbake::detail::Generated<game::wb_Terrain> {
  static constexpr Expectation expected{"wb.Terrain", 0xce2970c6b56b4e1c, 0xe9be6da737e9cc5c,
                                        {0xec95268d0d725506, 0x4eb23e83cdf9b221}};
};
static_assert(sizeof(game::wb_Terrain) == 96 && alignof(game::wb_Terrain) == 8);
static_assert(offsetof(game::wb_Terrain, columns) == 0);
static_assert(offsetof(game::wb_Terrain, height_step) == 24);
static_assert(offsetof(game::wb_Terrain, lowest) == 32);
static_assert(offsetof(game::wb_Terrain, mesh) == 40);
static_assert(offsetof(game::wb_Terrain, rows) == 48);
static_assert(offsetof(game::wb_Terrain, heights) == 72);
static_assert(offsetof(game::wb_Terrain, maps) == 80);
static_assert(offsetof(game::wb_Terrain, name) == 88);
static_assert(offsetof(game::wb_Terrain, z_up) == 92);

template <>
struct worldbake::detail::Generated<game::wb_TerrainMap> {
  static constexpr Expectation expected{"wb.TerrainMap", 0xb3653b2486da61ba, 0x607e685039f04e76,
                                        {0xcd1ab98dcc0292c5, 0x4694bab94b3c3abb}};
};
static_assert(sizeof(game::wb_TerrainMap) == 24 && alignof(game::wb_TerrainMap) == 8);
static_assert(offsetof(game::wb_TerrainMap, texture) == 0);
static_assert(offsetof(game::wb_TerrainMap, offset) == 8);
static_assert(offsetof(game::wb_TerrainMap, scale) == 16);

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

namespace game {

/// For `OpenOptions::types`, which checks every struct above as a world opens.
inline constexpr ::worldbake::detail::Expectation vale_types[] = {
    ::worldbake::detail::Generated<Prop>::expected,
    ::worldbake::detail::Generated<Puppet>::expected,
    ::worldbake::detail::Generated<Stall>::expected,
    ::worldbake::detail::Generated<Stock>::expected,
    ::worldbake::detail::Generated<wb_Cell>::expected,
    ::worldbake::detail::Generated<wb_Copies>::expected,
    ::worldbake::detail::Generated<wb_Heights>::expected,
    ::worldbake::detail::Generated<wb_InstanceMesh>::expected,
    ::worldbake::detail::Generated<wb_Instances>::expected,
    ::worldbake::detail::Generated<wb_StandIn>::expected,
    ::worldbake::detail::Generated<wb_StandInInstances>::expected,
    ::worldbake::detail::Generated<wb_TerrainAxis>::expected,
    ::worldbake::detail::Generated<wb_Terrain>::expected,
    ::worldbake::detail::Generated<wb_TerrainMap>::expected,
};

}  // namespace game

#endif
// NOLINTEND
