#include "tests/runtime-loader/saves/play_model.hpp"

#include <algorithm>

namespace worldbake::test {
namespace {

Position sum(const Position& one, const Position& other) {
  return {one.x + other.x, one.y + other.y, one.z + other.z};
}

}  // namespace

std::vector<std::size_t> PlayModel::keys() const {
  std::vector<std::size_t> keys;
  for (std::size_t key = 0; key < sources_->objects().size(); ++key) {
    if (design(key).is_present) {
      keys.push_back(key);
    }
  }
  for (std::size_t index = 0; index < spawned_.size(); ++index) {
    keys.push_back(first_spawned + index);
  }
  return keys;
}

const Design& PlayModel::design(std::size_t key) const {
  return key < first_spawned ? sources_->objects()[key] : spawned_[key - first_spawned].second;
}

const Changes& PlayModel::changes(std::size_t key) const {
  static const Changes none;
  const auto found = changes_.find(key);
  return found != changes_.end() ? found->second : none;
}

Id PlayModel::id_of(std::size_t key) const {
  return key < first_spawned ? sources_->id_of(key) : spawned_[key - first_spawned].first;
}

std::optional<std::size_t> PlayModel::parent_of(std::size_t key) const {
  return changes(key).has_left_parent ? changes(key).new_parent : design(key).parent;
}

bool PlayModel::is_within(std::size_t member, std::size_t family) const {
  const std::optional<std::size_t> parent = parent_of(member);
  return member == family || (parent && is_within(*parent, family));
}

// A patch can add a child to an object that was destroyed earlier.
bool PlayModel::is_destroyed(std::size_t key) const {
  const std::optional<std::size_t> parent = parent_of(key);
  return changes(key).is_destroyed || (parent && is_destroyed(*parent));
}

bool PlayModel::is_dormant(std::size_t key) const {
  return changes(key).is_dormant.value_or(design(key).is_dormant);
}

Position PlayModel::position_of(std::size_t key) const {
  const std::optional<std::size_t> parent = parent_of(key);
  return changes(key).position.value_or(
      sum(parent ? position_of(*parent) : Position(), design(key).position));
}

std::string PlayModel::level_of(std::size_t key) const {
  const std::optional<std::size_t> parent = parent_of(key);
  return parent ? level_of(*parent) : changes(key).level.value_or(design(key).level);
}

bool PlayModel::has_moved(std::size_t key) const {
  const std::optional<std::size_t> parent = parent_of(key);
  return changes(key).position || (parent && has_moved(*parent));
}

Position PlayModel::home_of(std::size_t key) const {
  const Design& own = design(key);
  return own.parent ? home_of(*own.parent) : own.position;
}

std::size_t PlayModel::count_homeless() const {
  return static_cast<std::size_t>(std::ranges::count_if(changes_, [&](const auto& each) {
    return each.second.has_fields() && !design(each.first).is_present;
  }));
}

bool PlayModel::spawn(Id root, Id lid, const std::string& level, const Position& position) {
  const bool are_new = std::ranges::none_of(
      spawned_, [&](const auto& each) { return each.first == root || each.first == lid; });
  const std::size_t key = first_spawned + spawned_.size();
  spawned_.emplace_back(root, Design{level, position, std::nullopt});
  spawned_.emplace_back(lid, Design{level, {0, 0, 1}, key});
  pin(key);
  return are_new;
}

void PlayModel::pin(std::size_t key) {
  change(key).position = position_of(key);
  change(key).level = level_of(key);
}

void PlayModel::move(std::size_t key, const std::string& level, const Position& position) {
  const Position from = position_of(key);
  const Position step{position.x - from.x, position.y - from.y, position.z - from.z};
  if (level != level_of(key)) {
    set_parent(key, std::nullopt);
  }
  pin(key);
  for (const std::size_t each : keys()) {
    if (const std::optional<Position> own = changes(each).position; own && is_within(each, key)) {
      change(each).position = sum(*own, step);
      change(each).level = level;
    }
  }
}

void PlayModel::set_parent(std::size_t key, std::optional<std::size_t> parent) {
  if (parent) {
    pin(*parent);
  }
  if (parent || parent_of(key)) {
    pin(key);
    change(key).has_left_parent = true;
    change(key).new_parent = parent;
  }
}

void PlayModel::destroy(std::size_t key) {
  for (const std::size_t each : keys()) {
    change(each).is_destroyed = changes(each).is_destroyed || is_within(each, key);
  }
}

void PlayModel::reset(std::size_t key) {
  for (auto& [each, own] : changes_) {
    if (own.new_parent == key) {
      set_parent(each, std::nullopt);
    }
  }
  for (const std::size_t each : keys()) {
    if (design(each).parent == key) {
      reset(each);
    }
  }
  changes_.erase(key);
}

}  // namespace worldbake::test
