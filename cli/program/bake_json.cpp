#include "cli/program/bake_json.hpp"

#include "cli/printing/json_writer.hpp"

namespace worldbake::cli {
namespace {

void write_remote_counts(JsonWriter& json, const baker::RemoteCounts& counts) {
  json.key("remote_cache").begin_object();
  json.key("hits").number(counts.hits).key("misses").number(counts.misses);
  json.key("failed_reads").number(counts.failed_reads).key("bytes_read").number(counts.bytes_read);
  json.key("writes").number(counts.writes).key("failed_writes").number(counts.failed_writes);
  json.key("bytes_written").number(counts.bytes_written).key("retries").number(counts.retries);
  json.end_object();
}

}  // namespace

void print_bake_json(const baker::BakeResult& result, const std::string& profile, bool explains) {
  const baker::Totals& totals = result.totals;
  JsonWriter json;
  json.begin_object(JsonWriter::Layout::lines);
  json.key("world").text(result.world);
  if (!profile.empty()) {
    json.key("profile").text(profile);
  }
  json.key("objects").number(totals.objects);
  json.key("chunks").number(totals.chunks);
  json.key("resources").number(totals.resources);
  json.key("stored_bytes").number(totals.stored_bytes);
  json.key("peak_bytes").number(totals.peak_bytes);
  json.key("objects_bytes").number(totals.objects_bytes);
  json.key("gpu_bytes").number(totals.gpu_bytes);
  if (result.remote) {
    write_remote_counts(json, *result.remote);
  }
  json.key("sources_parsed").number(totals.sources_parsed);
  json.key("chunks_built").number(totals.chunks_built);
  json.key("resources_cooked").number(totals.resources_cooked);
  if (explains) {
    json.key("explanation").texts(result.explanation);
  }
  json.end_object().finish();
}

}  // namespace worldbake::cli
