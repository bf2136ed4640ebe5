#include "tests/support/test_world.hpp"

#include <stdexcept>

#include <fmt/format.h>

namespace worldbake::test {
namespace {

std::vector<std::string> first_lines(const baker::Report& report) {
  std::vector<std::string> lines;
  for (const baker::Message& message : report.messages) {
    lines.push_back(fmt::format(
        "{}:{}:{}: {}: {}", std::filesystem::path(message.file).filename().string(), message.line,
        message.column, message.severity == baker::Severity::error ? "error" : "warning",
        message.text));
  }
  return lines;
}

}  // namespace

void require(const Status& status) {
  if (!status) {
    throw std::runtime_error(fmt::format("{}: {}", status.subject(), status.name()));
  }
}

TestWorld::TestWorld(std::string_view root) : files_(baked().string()) {
  folder_.write("world.yaml", root);
}

baker::BakeResult TestWorld::try_bake(baker::BakeOptions options, unsigned threads) const {
  baker::SourceOptions source;
  source.source = folder_.path().string();
  source.workers.threads = threads;
  options.output = baked().string();
  return baker::bake(source, options);
}

void TestWorld::bake(const baker::BakeOptions& options) const {
  if (const baker::Report report = try_bake(options).report; report.failed) {
    std::string text;
    for (const std::string& line : first_lines(report)) {
      text += line + '\n';
    }
    throw std::runtime_error(text);
  }
}

std::vector<std::string> TestWorld::messages() const {
  return first_lines(try_bake().report);
}

World& TestWorld::load(std::string_view level, const OpenOptions& options) {
  world_.reset();
  bake();
  const Result<std::size_t> size = required_bytes(files_);
  require(size.status());
  buffer_ = std::vector<std::byte>(*size);
  Result<World> opened = World::open(files_, buffer_, options);
  require(opened.status());
  world_ = std::move(*opened);
  if (!level.empty()) {
    require(world_->load_level(level));
  }
  return *world_;
}

}  // namespace worldbake::test
