// What a game can know of a cooked resource whose bytes are on the GPU or on disk.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sndfile.h>

#include "tests/baker/cooking/cooked.hpp"
#include "tests/baker/cooking/media.hpp"

namespace worldbake::test {
namespace {

/// Puts a texture's mips together from the rows that it is given.
class RowCollector final : public Observer {
 public:
  void upload_piece(const Resource& resource, const Piece& piece) override {
    const Texture texture = *Texture::view(resource);
    mips.resize(texture.mip_count());
    heights.resize(texture.mip_count());
    for (std::size_t mip = 0; mip < mips.size(); ++mip) {
      if (const MipRows rows = texture.rows_in(piece, mip); rows.height != 0) {
        EXPECT_EQ(std::exchange(heights[mip], rows.y + rows.height), rows.y);
        mips[mip] += detail::text_of(rows.bytes);
      }
    }
    ++piece_count;
  }

  std::vector<std::string> mips;
  std::vector<std::uint32_t> heights;
  int piece_count = 0;
};

TEST(ATextureForTheGpu, ArrivesInWholeRowsAndKeepsItsFacts) {
  // A row of the widest is longer than a page.
  for (const auto& [width, format] : {std::pair(150U, "rgba8"), {150U, "bc1"}, {1500U, "rgba8"}}) {
    const std::string png = png_of(gradient(width, 70, false));
    const std::string options = fmt::format("format: {}, mipmaps: true", format);
    Cooked plain("texture", "a.png", png, options);
    const Texture expected = plain.texture();

    TestWorld sources(fmt::format(
        "world: w\nsettings: {{page_size: 4KiB, upload_size: 1}}\n"
        "resources: {{r: {{kind: texture, file: a.png, resident: true, memory: gpu, {}}}}}",
        options));
    sources.folder().write("a.png", png);
    sources.bake();
    RowCollector rows;
    std::vector<std::byte> buffer(*required_bytes(sources.files()));
    const Result<World> world = World::open(sources.files(), buffer, {.observer = &rows});
    ASSERT_TRUE(world) << world.status().name();
    const Texture texture = *Texture::view(world->resource("r", ResourceKind::texture));
    EXPECT_EQ(texture.width(), width);
    EXPECT_EQ(texture.format(), expected.format());
    EXPECT_GT(rows.piece_count, 1);
    ASSERT_EQ(rows.mips.size(), expected.mip_count());
    for (std::size_t mip = 0; mip < rows.mips.size(); ++mip) {
      EXPECT_TRUE(texture.mip(mip).bytes.empty());
      EXPECT_EQ(rows.heights[mip], expected.mip(mip).height);
      EXPECT_EQ(rows.mips[mip], detail::text_of(expected.mip(mip).bytes));
    }
  }
}

TEST(AMeshForTheGpu, KeepsItsBoundsSubmeshesAndLayout) {
  const char* obj = "v 0 0 0\nv 3 0 0\nv 0 2 0\nusemtl slate\nf 1 2 3\n";
  Cooked plain("mesh", "m.obj", obj);
  const Resource whole = plain.resource(ResourceKind::mesh);
  Cooked uploaded("mesh", "m.obj", obj, "memory: gpu");
  const Mesh mesh = uploaded.mesh();
  EXPECT_TRUE(mesh.positions().empty());
  EXPECT_EQ(mesh.vertex_count(), 3U);
  EXPECT_EQ(mesh.bounds().max.x, 3);
  EXPECT_EQ(mesh.submesh(0).material, "slate");
  const ByteRange indices = mesh.layout().indices;
  EXPECT_EQ(whole.bytes.data() + indices.offset, Mesh::view(whole)->index_bytes().data());
  EXPECT_EQ(indices.size, 6U);
}

TEST(ASoundInPieces, KeepsItsFactsAndReadsAsItsOwnFile) {
  const std::string flac = sound_file_of(tones(8000, 2), 2, SF_FORMAT_FLAC | SF_FORMAT_PCM_16);
  TestWorld sources(
      "world: w\nresources: {r: {kind: sound, file: s.flac, format: encoded, load: in_pieces}}");
  sources.folder().write("s.flac", flac);
  const World& world = sources.load("");
  const Sound sound = *Sound::view(world.resource("r", ResourceKind::sound));
  EXPECT_EQ(sound.seconds(), 1);
  EXPECT_TRUE(sound.bytes().empty());
  const ResourceReader reader = *world.read_in_pieces("r", ResourceKind::sound);
  std::string bytes(reader.size(), '?');
  ASSERT_TRUE(reader.read(0, std::as_writable_bytes(std::span(bytes))));
  EXPECT_EQ(bytes, flac);
}

}  // namespace
}  // namespace worldbake::test
