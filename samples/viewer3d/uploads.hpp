#pragma once

#include <map>

#include <worldbake/worldbake.hpp>

#include "gl.hpp"

namespace sample {

/// Keeps a copy on the GPU of each texture and mesh that a world has loaded, whether or not it is
/// baked with `memory: gpu`. Name it as the world's observer.
class Uploads final : public worldbake::Observer {
 public:
  struct GpuMesh {
    worldbake::Mesh facts;
    GLuint buffer;  ///< This has all the cooked bytes.
  };

  std::map<worldbake::Id, GpuMesh> meshes;
  std::map<worldbake::Id, GLuint> textures;

  worldbake::Upload begin_upload(const worldbake::Resource& resource) override;
  void upload_piece(const worldbake::Resource& resource, const worldbake::Piece& piece) override;
  void release(const worldbake::Resource& resource) override;
  void on_resource(const worldbake::ResourceEvent& event) override;
};

}  // namespace sample
