#include "batch/sweep/sweep.h"

#include <chrono>

#include "batch/own_json.h"
#include "batch/resume/origin.h"
#include "batch/run/folder_checks.h"
#include "batch/sweep/sweep_table.h"
#include "core/error.h"
#include "core/interrupt.h"

namespace seep {
namespace {

/// Unlike a variant's own failure, this one ends the sweep, before its sheets destroy a file.
struct SheetOverInput : InputError {
  using InputError::InputError;
};

Task read_variant(const SweepOptions& options, const Variant& variant) {
  Task task = options.read(variant.assignments);
  try {
    refuse_to_replace_inputs(task.job, options.run.folder, SweepIndex::is_sheet,
                             "the contact sheet", "folder with -o");
  } catch (const InputError& error) {
    throw SheetOverInput(error.what());
  }
  return task;
}

/// The id of the first variant that can be read, which every shard agrees on.
std::string sweep_id(const SweepOptions& options, const std::vector<Variant>& variants) {
  std::string first_error;
  for (const Variant& variant : variants) {
    stop_if_interrupted();
    try {
      return origin_of(read_variant(options, variant).job).id();
    } catch (const SheetOverInput&) {
      throw;
    } catch (const InputError& error) {
      if (first_error.empty()) first_error = error.what();
    }
  }
  throw InputError(first_error);
}

VariantOutcome run_variant(const SweepOptions& options, const Variant& variant) {
  const Task task = read_variant(options, variant);
  for (const std::string& warning : task.job.warnings) options.run.listener.on_warning(warning);
  RunOptions run = options.run;
  run.folder /= variant.folder;
  run.frames = task.frames;
  run_job(task.job, run);

  VariantOutcome outcome{VariantOutcome::Status::done};
  if (const auto picture = main_picture(task.job)) {
    outcome.picture =
        variant.folder / task.job.outputs[*picture]->files.path_of(task.frames.last());
  }
  for (auto frame = task.frames.after(-1); frame; frame = task.frames.after(*frame))
    outcome.frames.push_back(*frame);
  for (const auto& output : task.job.outputs)
    outcome.files.try_emplace(output->name, output->files.path().generic_string());
  if (const auto picture = main_picture(task.job)) outcome.shown = task.job.outputs[*picture]->name;
  return outcome;
}

/// Notes a failure in `result`, and goes on.
VariantOutcome try_variant(const SweepOptions& options, const Variant& variant,
                           SweepResult& result) {
  const auto failure = [](const char* message, int& count) {
    ++count;
    return VariantOutcome{VariantOutcome::Status::failed, "", message};
  };
  try {
    VariantOutcome outcome = run_variant(options, variant);
    ++result.done;
    return outcome;
  } catch (const SheetOverInput&) {
    throw;
  } catch (const InputError& error) {
    return failure(error.what(), result.bad_input);
  } catch (const RunError& error) {
    return failure(error.what(), result.failed_runs);
  } catch (const std::bad_alloc&) {
    return failure("out of memory", result.failed_runs);
  }
}

/// The index is kept fresh in case of a kill, but in no more than this share of the time.
constexpr double kIndexTimeShare = 0.02;

SweepResult run_variants(const SweepOptions& options, SweepIndex& index) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point due = Clock::now();
  SweepResult result;
  const auto [first, end] = options.shard.share_of(int(index.variants.size()));
  for (const Variant& variant : std::span(index.variants).subspan(first, end - first)) {
    stop_if_interrupted();
    if (const Clock::time_point now = Clock::now(); now >= due) {
      index.write();
      due =
          now + std::chrono::duration_cast<Clock::duration>((Clock::now() - now) / kIndexTimeShare);
    }
    const VariantOutcome outcome = try_variant(options, variant, result);
    index.outcomes[variant.folder] = outcome;
    options.on_variant(index, variant);
  }
  return result;
}

}  // namespace

SweepResult run_sweep(const SweepOptions& options) {
  std::vector<SweepAxis> axes = options.axes;
  for (SweepAxis& axis : axes) {
    Job unread;
    axis.is_whole = axis.range && takes_whole_numbers(job_field(unread), axis.key);
  }
  SweepIndex index{options.run.folder, "", axes, variants_of(axes, options.sample),
                   options.sample.has_value()};
  index.id = sweep_id(options, index.variants);
  if (options.sample) {  // A folder's name says nothing of its values.
    Sha256 hash;
    for (const Variant& variant : index.variants) {
      for (const std::string& assignment : variant.assignments) hash.add(assignment).add("\n");
    }
    index.id = hash.add(index.id).hex();
  }
  std::ignore = kIndexFormat.read(index.folder);  // Throws if the name is taken.
  prepare_folder(index.folder);
  if (!may_write_table(index.folder))
    options.run.listener.on_warning((index.folder / kTableName).string() +
                                    " is not a sweep's, and is left as it is");
  SweepResult result;
  try {
    result = run_variants(options, index);
  } catch (...) {
    index.write();
    throw;
  }
  result.files = index.write_with_sheets();
  return result;
}

}  // namespace seep
