#include <gmock/gmock.h>
#include <sndfile.h>

#include "formats/hashing/hash.hpp"
#include "formats/resources/texture_records.hpp"
#include "tests/baker/cooking/cooked.hpp"
#include "tests/baker/cooking/media.hpp"
#include "tests/baker/cooking/random_rig.hpp"
#include "tests/support/allocation_counter.hpp"

namespace worldbake::test {
namespace {

using Bytes = std::span<const std::byte>;

template <class T>
void expect_within(std::span<const T> items, Bytes whole) {
  const Bytes part = std::as_bytes(items);
  EXPECT_TRUE(part.empty() || (part.data() >= whole.data() && part.size() <= whole.size() &&
                               part.data() + part.size() <= whole.data() + whole.size()));
}

void expect_safe(const Texture& texture, Bytes whole) {
  for (std::size_t index = 0; index < texture.mip_count(); ++index) {
    const Mip mip = texture.mip(index);
    const std::size_t side = detail::row_of(texture.format()).block_side;
    EXPECT_EQ(mip.bytes.size(), (mip.height + side - 1) / side * mip.row_size);
    expect_within(mip.bytes, whole);
  }
}

void expect_safe(const Mesh& mesh, Bytes whole) {
  ASSERT_EQ(mesh.positions().size(), mesh.vertex_count());
  expect_within(mesh.positions(), whole);
  expect_within(mesh.uvs(), whole);
  expect_within(mesh.index_bytes(), whole);
  for (std::size_t number = 0; number < mesh.submesh_count(); ++number) {
    const Submesh submesh = mesh.submesh(number);
    expect_within(std::span(submesh.material), whole);
    ASSERT_LE(std::uint64_t{submesh.first_index} + submesh.index_count, mesh.index_count());
  }
  for (std::size_t place = 0; place < mesh.index_count(); ++place) {
    EXPECT_LT(mesh.index(place), mesh.vertex_count());
  }
  for (std::size_t set = 0; set < mesh.joint_set_count(); ++set) {
    expect_within(mesh.weights(set), whole);
    for (const VertexJoints& joints : mesh.joints(set)) {
      EXPECT_LT(std::ranges::max(joints), mesh.joint_count());
    }
  }
  for (std::size_t place = 0; place < mesh.morph_target_count(); ++place) {
    expect_within(std::span(mesh.morph_target(place).name), whole);
    expect_within(mesh.morph_target(place).positions, whole);
  }
}

void expect_safe(const Material& material, Bytes whole) {
  for (const std::string_view text : {material.name(), material.extras(), material.extensions()}) {
    expect_within(std::span(text), whole);
  }
  EXPECT_LE(material.factors().alpha_mode, AlphaMode::blend);
  for (std::size_t place = 0; place < material.slot_count(); ++place) {
    expect_within(std::span(material.slot(place).name), whole);
    EXPECT_LT(material.slot(place).uv_set, 2U);
    EXPECT_LE(material.slot(place).sampler.wrap_v, Sampler::Wrap::mirror);
  }
}

void expect_safe(const Skeleton& skeleton, Bytes whole) {
  for (std::size_t place = 0; place < skeleton.node_count(); ++place) {
    const SkeletonNode node = skeleton.node(place);
    expect_within(std::span(node.name), whole);
    EXPECT_TRUE(!node.parent || *node.parent < place);
    EXPECT_LT(skeleton.find_node(node.id).value_or(0), skeleton.node_count());
  }
  for (std::size_t place = 0; place < skeleton.joint_count(); ++place) {
    EXPECT_LT(skeleton.joint(place).node, skeleton.node_count());
  }
}

void expect_safe(const Animation& clip, Bytes whole) {
  for (std::size_t place = 0; place < clip.track_count(); ++place) {
    const Track track = clip.track(place);
    expect_within(std::span(track.target), whole);
    expect_within(track.times, whole);
    expect_within(track.values, whole);
    std::vector<float> value(track.width);
    EXPECT_EQ(clip.sample_track(0.5, place, value), Code::ok);
  }
}

void expect_safe(const Sound& sound, Bytes whole) {
  expect_within(sound.bytes(), whole);
  EXPECT_GT(sound.sample_rate(), 0U);
  if (sound.format() == SoundFormat::pcm16) {
    EXPECT_EQ(sound.samples().size() / sound.channel_count(), sound.frame_count());
  }
}

/// Every shorter length is refused, and every change of one byte is refused or harmless.
template <class View>
void try_changes(const Resource& good, std::uint64_t pinned_hash) {
  EXPECT_EQ(detail::hash(good.bytes), pinned_hash) << "the layout, or the cooking, has changed";
  const bool has_format = !std::is_same_v<View, Skeleton> && !std::is_same_v<View, Animation>;
  const AllocationCounter allocations;
  ASSERT_TRUE(View::view(good));
  EXPECT_EQ(allocations.count(), 0U);
  EXPECT_EQ(View::view(Resource{ResourceKind::raw, good.bytes}).status().code(), Code::wrong_type);
  EXPECT_EQ(View::view(Status(Code::not_loaded)).status().code(), Code::not_loaded);

  for (std::size_t place = 0; place < good.bytes.size(); ++place) {
    const std::vector<std::byte> cut(good.bytes.data(), good.bytes.data() + place);
    EXPECT_EQ(View::view(Resource{good.kind, cut}).status().code(), Code::damaged) << place;
    std::vector<std::byte> changed(good.bytes.begin(), good.bytes.end());
    for (const int value : {0, 1, 2, 3, 6, 0x40, 0x80, 0xFF}) {
      changed[place] = static_cast<std::byte>(value);
      const Result<View> view = View::view(Resource{good.kind, changed});
      if (view) {
        expect_safe(*view, changed);
      } else if (place == 4 && value >= 0x40 && has_format) {
        EXPECT_EQ(view.status().code(), Code::newer_format);
      }
    }
    EXPECT_TRUE(place >= (has_format ? 5 : 4) || !View::view(Resource{good.kind, changed}));
  }
}

TEST(Views, NoTextureCausesABadRead) {
  Cooked cooked("texture", "a.png", png_of(gradient(5, 3, true)), "mipmaps: on, premultiply: on");
  try_changes<Texture>(cooked.resource(ResourceKind::texture), 0x41BDCABB708D051BU);
}

TEST(Views, NoMeshCausesABadRead) {
  Cooked cooked("mesh", "a.obj",
                "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 3 2 1",
                "optimize: false");
  try_changes<Mesh>(cooked.resource(ResourceKind::mesh), 0x52469233E3EEBCB0U);
}

TEST(Views, NoSkinnedMeshCausesABadRead) {
  Cooked cooked("mesh", "a.glb#0", random_rig(1).glb(), "optimize: false");
  try_changes<Mesh>(cooked.resource(ResourceKind::mesh), 0x9BA9CF731FC2285FU);
}

TEST(Views, NoMaterialCausesABadRead) {
  Gltf gltf(R"({"materials": [{"name": "m", "extras": [1], "normalTexture": {"index": 0}}]})");
  gltf.texture(png_of(gradient(1, 1, true)));
  Cooked cooked("material", "a.glb", gltf.glb());
  try_changes<Material>(cooked.resource(ResourceKind::material), 0xC1B1966E66BC9E0DU);
}

TEST(Views, NoSkeletonCausesABadRead) {
  Cooked cooked("skeleton", "a.glb", random_rig(1).glb());
  try_changes<Skeleton>(cooked.resource(ResourceKind::skeleton), 0x34CD95A5B3050A82U);
}

TEST(Views, NoAnimationCausesABadRead) {
  Cooked cooked("animation", "a.glb", random_rig(1).glb());
  try_changes<Animation>(cooked.resource(ResourceKind::animation), 0x706D723976670026U);
}

TEST(Views, NoSoundCausesABadRead) {
  Cooked cooked("sound", "a.wav",
                sound_file_of({1, 2, 3, 4, 5, 6}, 2, int{SF_FORMAT_WAV} | SF_FORMAT_PCM_16));
  try_changes<Sound>(cooked.resource(ResourceKind::sound), 0xADD40EC8E1C3C13DU);
}

}  // namespace
}  // namespace worldbake::test
