#include <algorithm>
#include <atomic>

#include "baker/base/support/world_path.hpp"
#include "baker/base/text/text_decoding.hpp"
#include "baker/compile/sources.hpp"
#include "baker/input/folder/freed_text.hpp"
#include "baker/input/tree/tree_entry.hpp"

namespace worldbake::baker {
namespace {

Reach furthest_reach(const Tree& tree) {
  Reach furthest = Reach::objects;
  for (const std::uint32_t document : tree.documents) {
    for (const Entry entry : Node(tree, document).entries()) {
      if (const SectionKey* row = find_section_key(entry.key.text())) {
        furthest = std::max(furthest, row->reach);
      } else if (!is_users_own_key(entry.key.text())) {
        furthest = Reach::world;  // The file must be read again, so that the key is reported.
      }
    }
  }
  return furthest;
}

class FileParser {
 public:
  FileParser(const Skipping& skipping, const SourceFolder& folder, BakeContext& context,
             Diagnostics& diagnostics)
      : skipping_(skipping), folder_(folder), context_(context), diagnostics_(diagnostics) {}

  void add(const WantedFile& wanted, Tree& tree, ParsedFile& file) {
    file.path = wanted.path;
    jobs_.push_back({wanted.place, wanted.front_end, &tree, &file});
  }

  // A shard does its own files first. By then the other shards have most likely shared the rest.
  bool read_all() {
    context_.workers.run("reading", jobs_.size(),
                         [&](std::size_t index, unsigned /*worker*/) { look_at(jobs_[index]); });
    for (const bool is_own : {true, false}) {
      const auto for_each = [&](const Workers& workers, std::string_view stage, auto act) {
        std::vector<Job*> due;
        for (Job& job : jobs_) {
          if (job.is_due && context_.has_share_in(job.key) == is_own) {
            due.push_back(&job);
          }
        }
        workers.run_in_stretches(stage, due.size(), [&](std::size_t index, unsigned /*worker*/) {
          (this->*act)(*due[index]);
        });
      };
      for_each(context_.cache.for_fetching(context_.workers), "fetching", &FileParser::fetch);
      for_each(context_.workers, "parsing", &FileParser::parse);
    }
    return !has_failed_;
  }

 private:
  struct Job {
    Location place;
    const FrontEnd* front_end;
    Tree* tree;
    ParsedFile* file;
    Digest key{};
    bool is_due = false;
  };

  Digest key_for(const Job& job) const {
    return context_.cache.key_for("tree", job.front_end->name, job.file->digest,
                                  context_.scans_yaml);
  }

  void look_at(Job& job) {
    ParsedFile& file = *job.file;
    job.is_due = !skipping_.paths.contains(file.path);
    if (!job.is_due || context_.cache.is_on()) {
      file.digest = folder_.answer({InputKind::contents, file.path});
      job.key = key_for(job);
    }
  }

  void fetch(Job& job) {
    const std::optional<std::string> entry = context_.cache.get(job.key);
    if (entry && skipping_.all_that_are_cached && holds_only_objects(*entry)) {
      job.is_due = false;
    } else if (entry && unpack_tree(*entry, folder_.size_of(job.file->path), *job.tree)) {
      finish(job);
      free_text(job.tree->file, folder_, job.file->path);
    }
  }

  // A file that causes a message is not cached, so that the next bake gives the message again.
  void parse(Job& job) {
    ParsedFile& file = *job.file;
    Tree& tree = *job.tree;
    std::optional<std::string> bytes =
        folder_.read(file.path, job.place, diagnostics_, &file.digest);
    if (!bytes || !decode_text(std::move(*bytes), tree.file, diagnostics_)) {
      diagnostics_.set_incomplete();
      has_failed_ = true;
      return;
    }
    context_.note({WorkDone::Kind::parse, file.path});
    if (!job.front_end->parse(tree, context_, diagnostics_)) {
      diagnostics_.set_unread(tree.file.text);
      has_failed_ = true;
    }
    finish(job);
    if (!diagnostics_.mentions(tree.file)) {
      free_text(tree.file, folder_, file.path);
      if (context_.cache.is_on()) {
        context_.cache.put(key_for(job), pack_tree(tree, file.reach == Reach::objects));
      }
    }
  }

  static void finish(Job& job) {
    job.is_due = false;
    job.file->tree = job.tree;
    job.file->reach = furthest_reach(*job.tree);
  }

  const Skipping& skipping_;
  const SourceFolder& folder_;
  BakeContext& context_;
  Diagnostics& diagnostics_;
  std::vector<Job> jobs_;
  std::atomic<bool> has_failed_ = false;
};

}  // namespace

Tree& add_tree(Sources& sources, const std::string& world_path) {
  Tree& tree = sources.trees.emplace_back();
  tree.file.name = sources.folder->locate(world_path);
  tree.file.folder = folder_of(world_path);
  return tree;
}

bool read_parsed_files(std::span<const WantedFile> wanted, const Skipping& skipping,
                       Sources& sources, BakeContext& context, Diagnostics& diagnostics) {
  FileParser reader(skipping, *sources.folder, context, diagnostics);
  const std::size_t first = sources.trees.size() - wanted.size();
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    reader.add(wanted[index], sources.trees[first + index], sources.parsed_files.emplace_back());
  }
  return reader.read_all();
}

}  // namespace worldbake::baker
