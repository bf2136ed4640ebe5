#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>

#include <SDL.h>
#include <worldbake/worldbake.hpp>

namespace sample {

/// Keeps an SDL texture for each `rgba8` texture that a world has loaded. Name it as the world's
/// observer. A texture that is baked with `memory: gpu` is then in SDL's memory and nowhere else.
class Textures final : public worldbake::Observer {
 public:
  explicit Textures(SDL_Renderer* renderer) : renderer_(renderer) {}

  /// Null if the resource is not an `rgba8` texture. Its pixels of the colour `clear` are made
  /// transparent, the first time that one is given.
  SDL_Texture* find(const worldbake::Resource& resource, std::optional<worldbake::Color> clear);

  worldbake::Upload begin_upload(const worldbake::Resource& resource) override;
  void upload_piece(const worldbake::Resource& resource, const worldbake::Piece& piece) override;
  void release(const worldbake::Resource& resource) override;

  /// The viewer shows any bake, so textures that are in the world's buffer are copied too.
  void on_resource(const worldbake::ResourceEvent& event) override;

 private:
  using Texture = std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)>;

  struct Entry {
    Texture texture;
    bool has_clear_color = false;
  };

  Texture create(int width, int height, SDL_TextureAccess access) const;
  void make_clear(SDL_Texture* texture, worldbake::Color color) const;

  SDL_Renderer* renderer_;
  std::map<std::uint64_t, Entry> entries_;
};

}  // namespace sample
