// The keys that say when resources, prefabs and chunks load, and where they go.
#include <gtest/gtest.h>

#include "tests/baker/world_checks.hpp"

namespace worldbake::test {
namespace {

const Sources art{{"art/a.bin", "a"}, {"art/far/b.bin", "b"}, {"c.bin", "c"}};
const Sources large{{"a.bin", std::string(3000, 'a')}, {"b.bin", std::string(3000, 'b')}};

TEST(ResourceRules, ApplyInOrderAndGiveWayToADeclaration) {
  expect_dump(R"(
resource_rules:
  - {files: "art/**", kind: raw, memory: gpu, load: on_demand}
  - {files: [art/far/*.bin, c.bin], kind: raw, memory: cpu}
  - {files: "**", kind: texture, memory: gpu}
resources: {own: {kind: raw, file: art/a.bin, load: automatic}}
chunks: {c: {resources: [art/a.bin, art/far/b.bin, c.bin, own]}})",
              R"({"resource art/a.bin": {"memory": "gpu", "load": "on_demand", "resident": false},
                  "resource art/far/b.bin": {"memory": "cpu", "load": "on_demand"},
                  "resource c.bin": {"memory": "cpu", "load": "automatic"},
                  "resource own": {"memory": "gpu", "load": "automatic"}})",
              art);
}

TEST(ResourceRules, AreRelativeToTheirOwnFile) {
  Sources files = art;
  files["art/rules.yaml"] = "resource_rules: [{files: '*.bin', kind: raw, memory: gpu}]";
  expect_dump("include: art/rules.yaml\nchunks: {c: {resources: [art/a.bin, c.bin]}}",
              R"({"resource art/a.bin": {"memory": "gpu"}, "resource c.bin": {"memory": "cpu"}})",
              files);
}

TEST(ResourceRules, ReportTheirMistakes) {
  expect_messages(R"(
resource_rules:
  - {files: "**", kind: raw, »mipmaps: true}
  - {files: "**", kind: raw, memory: »vram}
  - »{files: "**", memory: gpu}
  - {files: "**", kind: texture, load: »in_pieces}
  - {files: "**", kind: raw, memory: gpu, load: »in_pieces}
  - {files: "**", kind: raw, resident: true, load: »on_demand})",
                  {"mipmaps", "cpu or gpu", "kind", "cannot be in_pieces for a texture",
                   "memory: gpu", "resident"});
  expect_messages(
      "resource_rules: [{files: »art/*.png, kind: raw}]\nchunks: {c: {resources: [art/a.bin]}}",
      {"warning: the pattern 'art/*.png' matches the file of no resource"}, art);
}

TEST(OnDemand, BakesAndChecksWhatNothingNames) {
  expect_dump(R"(
resources:
  asked: {kind: raw, file: art/a.bin, load: on_demand}
  film: {kind: raw, file: c.bin, load: in_pieces}
  unused: {kind: raw, file: c.bin}
chunks: {credits: {load: on_demand, priority: -3}})",
              R"({"resource asked": {"load": "on_demand"}, "resource unused": null,
                  "resource film": {"load": "in_pieces", "resident": false},
                  "chunk credits": {"on_demand": true, "priority": -3}})",
              art);
  expect_messages("resources: {bad: {kind: texture, file: »missing.png, load: on_demand}}",
                  {"missing.png"});
}

TEST(OnDemand, RefusesWhatCouldNeverFit) {
  expect_messages(R"(
settings: {on_demand_size: 4KiB}
resources: {fits: {kind: raw, file: a.bin, load: on_demand}}
chunks: {»both: {load: on_demand, resources: [a.bin, b.bin]}})",
                  {"the chunk 'both' can never be loaded"}, large);
  expect_messages(R"(
settings: {on_demand_size: 2KiB}
resources: {»r: {kind: raw, file: a.bin, load: on_demand, memory: gpu}})",
                  {"the resource 'r' can never be loaded"}, large);
}

TEST(OnDemand, RefusesWhatWouldLoadAChunkWithNoTicket) {
  const std::string credits = R"(
types: {T: {fields: {needs: {type: optional<ref>, hard: true}}}}
chunks: {credits: {load: on_demand, objects: [{id: thanks, type: T}]}}
)";
  expect_messages(credits + "objects: [{type: T, fields: {needs: »thanks}}]",
                  {"a hard ref into the chunk 'credits', which loads on demand"});
  expect_messages(
      credits + "regions: {r: {sphere: {center: [0, 0, 0], radius: 1}, load: »credits}}",
      {"a region cannot load the chunk 'credits'"});
}

TEST(OnDemand, WarnsOfAFieldThatHoldsNoResource) {
  expect_messages("types: {T: {fields: {»drops: {type: prefab, load: on_demand}}}}",
                  {"warning: T.drops loads on demand, which has no effect"});
}

TEST(TheGpuBudget, IsMetToTheByteAndCountsEqualBytesOnce) {
  const std::string world = R"(
resource_rules: [{files: "**", kind: raw, memory: gpu}]
resources: {copy: {kind: raw, file: a.bin}}
chunks: {c: {resources: [a.bin, b.bin, copy]}}
)";
  expect_messages(world + "settings: {gpu_budget: 6000}", {}, large);
  expect_messages(world + "settings: {gpu_budget: »5999}", {"1 B over its gpu_budget"}, large);
}

}  // namespace
}  // namespace worldbake::test
