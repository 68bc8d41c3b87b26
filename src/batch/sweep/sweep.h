#pragma once

#include "batch/run/run.h"
#include "batch/sweep/sweep_index.h"

namespace seep {

/// What one variant runs.
struct Task {
  Job job;
  FrameSet frames;
};

struct SweepOptions {
  std::vector<SweepAxis> axes;
  std::optional<Sample> sample;
  Shard shard;  ///< Of the variants.
  /// Reads the scene with a variant's assignments. Throws InputError.
  std::function<Task(std::span<const std::string>)> read;
  /// Each variant runs with these, but for the frames, and in a folder of its own within theirs.
  RunOptions run;
  std::function<void(const SweepIndex&, const Variant&)> on_variant;
};

struct SweepResult {
  int done = 0;
  int bad_input = 0;  ///< Variants that failed for their scene.
  int failed_runs = 0;
  std::vector<Path> files;  ///< The index and the contact sheets.
};

/// Runs a shard's variants, whether or not some fail. If no variant at all can be read, it throws
/// the first one's InputError and writes nothing. However it ends, it leaves an index.
SweepResult run_sweep(const SweepOptions& options);

}  // namespace seep
