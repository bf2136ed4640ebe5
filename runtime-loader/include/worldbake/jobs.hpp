#pragma once

namespace worldbake {

/// A short piece of the loader's work: reading, decoding and checking a chunk, a resource or a part
/// of a level. It may block on the file system.
struct Job {
  void (*function)(void* argument) = nullptr;
  void* argument = nullptr;

  void run() const { function(argument); }
};

/// Where a World sends its jobs. Derive from it to use your own job system, or use WorkerThread.
class Jobs {
 public:
  /// Arranges for the job to be run exactly once, on any thread, now or later. The World's
  /// destructor waits for that. A running job may submit the next, so this is called from those
  /// threads too.
  virtual void submit(Job job) = 0;

 protected:
  ~Jobs() = default;
};

}  // namespace worldbake
