// The schema of the world 'keep'.
// Written by `worldbake gen cpp`: change the schema, not this file.
// NOLINTBEGIN
// clang-format off
#ifndef WORLDBAKE_game_keep_HPP
#define WORLDBAKE_game_keep_HPP

#include <cstddef>
#include <cstdint>
#include <limits>

#include <worldbake/values.hpp>

namespace game {

/// A field holds a set of these flags.
enum class Effect : std::uint8_t {
  burning = 1U << 0,
  frozen = 1U << 1,
};

enum class Mood : std::int32_t {
  calm = 0,
  angry = 1,
};

struct Item;

/// Abstract: its objects are all of derived types.
struct Thing {};

struct alignas(8) Chest : game::Thing {
  /// Saved.
  std::uint64_t gold = 5;
  /// Saved.
  double weight = 0.1;
  /// Up to 3 items. Saved.
  worldbake::List<game::Item> items{};
  /// Up to 12 bytes. Saved.
  worldbake::String label{};
  /// Saved.
  worldbake::Vec2 push = {1.0F, 2.0F};
  /// Saved.
  worldbake::Optional<game::Item> trap{};
  /// Saved.
  worldbake::Quat turn = {0.0F, 1.0F, 0.0F, 0.0F};
  /// Saved.
  bool is_open = false;
  /// Saved.
  worldbake::Color tint = {16, 32, 48, 255};
  std::uint8_t padding_at_61[3]{};
};

struct Health {
  /// From 0 to 100. Saved.
  std::int32_t hp = 20;
};

struct Item {
  /// Up to 8 bytes.
  worldbake::String name{};
  std::uint8_t count = 1;
  std::uint8_t padding_at_5[3]{};
};

struct alignas(8) Orc : game::Thing {
  /// Called `friend` in the schema. Saved.
  worldbake::Optional<worldbake::Ref<game::Orc>> friend_{};
  /// Saved.
  game::Mood mood = game::Mood::calm;
  /// Saved.
  worldbake::Flags<game::Effect> effects{};
  std::uint8_t padding_at_13[3]{};
};

struct alignas(8) Shrine : game::Thing {
  /// Loaded with its owner.
  worldbake::Ref<game::Orc> guard{};
  worldbake::ResourceRef<worldbake::ResourceKind::sound> hum{};
  worldbake::ResourceRef<worldbake::ResourceKind::mesh> shape{};
  worldbake::ResourceRef<worldbake::ResourceKind::texture> skin{};
  worldbake::PrefabRef<game::Orc> spawns{};
  std::int64_t wide = -6400000000;
  worldbake::List<worldbake::List<std::int16_t>> grid{};
  worldbake::Optional<std::uint16_t> limit{};
  worldbake::Vec4 plane = {1.0F, 2.0F, 3.0F, 4.0F};
  worldbake::Map<double> prices{};
  worldbake::Vec3 size = {1.0F, 2.0F, 3.0F};
  std::int8_t tiny = -8;
  std::uint8_t padding_at_97[7]{};
};

struct Stone : game::Thing {
  worldbake::String mark{};
  float mass{};
  std::uint32_t serial{};
};

}  // namespace game

// The rest is for the compiler and the runtime: the layouts that chunks have.

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
#endif

template <>
struct worldbake::detail::Generated<game::Thing> {
  static constexpr Expectation expected{"Thing", 0xcc4c7e9e83fc7662, 0xd31dfcaf85c8f1c7};
};

template <>
struct worldbake::detail::Generated<game::Chest> {
  static constexpr Expectation expected{"Chest", 0xcd11f94de4a6054e, 0x5b848fa516e954ec};
};
static_assert(sizeof(game::Chest) == 64 && alignof(game::Chest) == 8);
static_assert(offsetof(game::Chest, gold) == 0);
static_assert(offsetof(game::Chest, weight) == 8);
static_assert(offsetof(game::Chest, items) == 16);
static_assert(offsetof(game::Chest, label) == 24);
static_assert(offsetof(game::Chest, push) == 28);
static_assert(offsetof(game::Chest, trap) == 36);
static_assert(offsetof(game::Chest, turn) == 40);
static_assert(offsetof(game::Chest, is_open) == 56);
static_assert(offsetof(game::Chest, tint) == 57);

template <>
struct worldbake::detail::Generated<game::Health> {
  static constexpr Expectation expected{"Health", 0xb9ee1325e0f6aae3, 0x3d47036162c54060};
};
static_assert(sizeof(game::Health) == 4 && alignof(game::Health) == 4);
static_assert(offsetof(game::Health, hp) == 0);

template <>
struct worldbake::detail::Generated<game::Item> {
  static constexpr Expectation expected{"Item", 0x6da5fb32ba7d29cd, 0x332747670c2b4e41};
};
static_assert(sizeof(game::Item) == 8 && alignof(game::Item) == 4);
static_assert(offsetof(game::Item, name) == 0);
static_assert(offsetof(game::Item, count) == 4);

template <>
struct worldbake::detail::Generated<game::Orc> {
  static constexpr Expectation expected{"Orc", 0xb83d8eb3ae941d25, 0xf5ed972aab02bd60};
};
static_assert(sizeof(game::Orc) == 16 && alignof(game::Orc) == 8);
static_assert(offsetof(game::Orc, friend_) == 0);
static_assert(offsetof(game::Orc, mood) == 8);
static_assert(offsetof(game::Orc, effects) == 12);

template <>
struct worldbake::detail::Generated<game::Shrine> {
  static constexpr Expectation expected{"Shrine", 0x10c27cce4f102673, 0xebca6fdd6c572b41};
};
static_assert(sizeof(game::Shrine) == 104 && alignof(game::Shrine) == 8);
static_assert(offsetof(game::Shrine, guard) == 0);
static_assert(offsetof(game::Shrine, hum) == 8);
static_assert(offsetof(game::Shrine, shape) == 16);
static_assert(offsetof(game::Shrine, skin) == 24);
static_assert(offsetof(game::Shrine, spawns) == 32);
static_assert(offsetof(game::Shrine, wide) == 40);
static_assert(offsetof(game::Shrine, grid) == 48);
static_assert(offsetof(game::Shrine, limit) == 56);
static_assert(offsetof(game::Shrine, plane) == 60);
static_assert(offsetof(game::Shrine, prices) == 76);
static_assert(offsetof(game::Shrine, size) == 84);
static_assert(offsetof(game::Shrine, tiny) == 96);

template <>
struct worldbake::detail::Generated<game::Stone> {
  static constexpr Expectation expected{"Stone", 0xc97723eb1c82041c, 0xef2c04ef87928e85};
};
static_assert(sizeof(game::Stone) == 12 && alignof(game::Stone) == 4);
static_assert(offsetof(game::Stone, mark) == 0);
static_assert(offsetof(game::Stone, mass) == 4);
static_assert(offsetof(game::Stone, serial) == 8);

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

#endif
// NOLINTEND
