#pragma once

#include <cassert>
#include <utility>

#include "worldbake/entity.hpp"

namespace worldbake {

/// Points at the game's own object for an Entity, wherever that has been moved to. It is null once
/// the object has gone, while it is not yet constructed, and if it is not a `C`.
template <class C>
class Ptr {
 public:
  Ptr() = default;
  Ptr(const Entity& entity) : entity_(entity) {}

  const Entity& entity() const { return entity_; }
  C* get() const { return entity_.instance<C>(); }
  explicit operator bool() const { return get() != nullptr; }
  bool operator==(const Ptr&) const = default;

  /// It is a mistake to follow a null pointer.
  auto& operator*() const { return *operator->(); }

  C* operator->() const {
    C* instance = get();
    assert(instance != nullptr);
    return instance;
  }

 private:
  Entity entity_;
};

/// A Ptr that also owns a spawned object, which is destroyed when its last owner lets go. It may
/// still be destroyed sooner. A baked object is only pointed at.
///
/// Its owners are not saved, so neither is an object that has any: it goes with its level, and
/// whatever owned it makes it anew.
template <class C = void>
class Shared : public Ptr<C> {
 public:
  Shared() = default;
  explicit Shared(const Entity& entity) : Ptr<C>(entity) { entity.count_owner(1); }
  Shared(const Shared& other) : Shared(other.entity()) {}
  Shared(Shared&& other) noexcept : Ptr<C>(std::exchange<Ptr<C>>(other, {})) {}
  ~Shared() { this->entity().count_owner(-1); }

  Shared& operator=(Shared other) noexcept {
    std::swap<Ptr<C>>(*this, other);
    return *this;
  }

  void reset() { *this = Shared(); }
};

}  // namespace worldbake
