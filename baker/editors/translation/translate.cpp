#include "baker/editors/translation/translate.hpp"

#include <algorithm>

#include "baker/base/diagnostics/damage.hpp"

namespace worldbake::baker::editors {
namespace {

/// One document to write. It holds either one map of a level, or the rest of that level.
struct Job {
  const EditorLevel* level;
  const Placement* placement;
  const RefTargets* targets;
  Tree* tree;
};

void survey(const EditorLevel& level, const Placement& placement, const Classes& classes,
            RefTargets& targets) {
  MapWork& work = *placement.work;
  if (work.skipped() != nullptr) {
    work.regions.try_emplace(level.name);  // If it is new, the rebake will not be a partial one.
    return;
  }
  if (level.is_streamed) {
    work.regions[level.name] = region_of(placement);
  }
  classes.observe(work.map, work.classes, work.diagnostics);
  for (const MapObject& object : work.map.objects) {
    classes.observe(object, work.classes, work.diagnostics);
    targets.try_emplace(object.editors_id, RefTarget{level.name, object.id, &placement, &object});
  }
}

void survey(const EditorLevel& level, const Classes& classes, RefTargets& targets,
            InferredTypes& seen, Diagnostics& diagnostics) {
  for (const Placement& placement : level.maps) {
    survey(level, placement, classes, targets);
    merge_into(seen, placement.work->classes);
  }
  for (const SceneObject& object : level.scene) {
    classes.observe(object, seen, diagnostics);
  }
  if (level.world) {
    classes.observe(*level.world, seen, diagnostics);
  }
}

bool declares_region(const Sections& declared, const EditorLevel& level, const Map& map) {
  const auto found = declared.levels.find(level.name);
  return found != declared.levels.end() && found->second.regions.contains(map.id);
}

bool has_cells(const Sections& declared, const EditorLevel& level) {
  const auto found = declared.levels.find(level.name);
  return found != declared.levels.end() &&
         std::ranges::any_of(found->second.layers, [](const auto& layer) {
           return layer.second.body.find("cell_size").has_value();
         });
}

void write_document(const Job& job, const Sections& declared, const Translation& translation) {
  const EditorLevel& level = *job.level;
  DocumentWriter out(*job.tree);
  if (level.is_prefab_scene) {
    out.at(level.place);
    return write_scene(out, level, false, translation);
  }
  out.at(level.place).mapping([&] {
    out.entry("level", level.name);
    if (job.placement != nullptr) {
      write_map(out, level, *job.placement, !declares_region(declared, level, *job.placement->map),
                translation);
    } else if (level.world) {
      write_world_object(out, level, translation);
    } else {
      out.key("objects");
      write_scene(out, level, has_cells(declared, level), translation);
    }
  });
}

}  // namespace

Translated translate(std::span<const std::vector<EditorLevel>> files, const Sections& declared,
                     InferredTypes seen, Up up, const Context& context, const Workers& workers,
                     std::deque<Tree>& trees) {
  Classes classes(declared, context.diagnostics());
  std::deque<RefTargets> targets;
  std::vector<Job> jobs;
  SceneLists scenes;
  std::vector<TranslatedFile> results;
  for (const std::vector<EditorLevel>& levels : files) {
    targets.emplace_back();
    TranslatedFile& result = results.emplace_back();
    const std::size_t first_job = jobs.size();
    for (const EditorLevel& level : levels) {
      survey(level, classes, targets.back(), result.classes, context.diagnostics());
      for (const Placement& placement : level.maps) {
        jobs.push_back({&level, &placement, &targets.back(), &trees.emplace_back()});
      }
      if (level.maps.empty() || level.world) {
        jobs.push_back({&level, nullptr, &targets.back(), &trees.emplace_back()});
      }
      if (level.is_prefab_scene) {
        scenes.emplace(level.name, &trees.back());
      }
    }
    for (const Job& job : std::span(jobs).subspan(first_job)) {
      result.documents.push_back(job.tree);
    }
    merge_into(seen, result.classes);
  }
  classes.infer(std::move(seen), trees);
  workers.run("translating", jobs.size(), [&](std::size_t index, unsigned /*worker*/) {
    const Job& job = jobs[index];
    const Context& own = job.placement != nullptr ? job.placement->work->context : context;
    attempt(own.diagnostics(), [&] {
      write_document(job, declared, {classes, *job.targets, own, up});
    });
  });
  return {std::move(scenes), classes.digest(), std::move(results)};
}

}  // namespace worldbake::baker::editors
