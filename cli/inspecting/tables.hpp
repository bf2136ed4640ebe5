#pragma once

#include <string>

#include "cli/baked/baked_folder.hpp"
#include "cli/baked/resource_facts.hpp"
#include "cli/printing/summary.hpp"

// The tables that the summaries of a folder and of single files share.
namespace worldbake::cli {

Table levels_table(const detail::Manifest& manifest);

Table chunks_table();
void add_chunk_row(Table& table, std::string_view level, const detail::Directory& directory,
                   const detail::ChunkRecord& chunk);

Table resources_table();
void add_resource_row(Table& table, std::string name, const detail::ResourceRecord& resource,
                      const ResourceFacts& facts);

/// The facts that a manifest states about its world.
void add_world_facts(Summary& summary, const detail::Manifest& manifest);

}  // namespace worldbake::cli
