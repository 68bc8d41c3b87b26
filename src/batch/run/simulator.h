// Where a run's water is stepped.
#pragma once

#include "batch/job.h"
#include "batch/run/frame_set.h"
#include "gl/context.h"

namespace seep {

enum class Simulator { automatic, cpu, gpu };

/// Reads --simulate-on. Throws InputError.
Simulator parse_simulator(const std::string& text);

/// A few frames of rain, in a scene's model and on its grid, on both the CPU and a device.
struct DeviceTrial {
  bool same_bytes;
  double speed;  ///< Over the CPU's.
};
DeviceTrial try_device(const Job& real, const std::shared_ptr<GlContext>& compute);

/// The context to simulate in, or null for the CPU. Throws RunError if `gpu` cannot be had.
std::shared_ptr<GlContext> choose_simulator(const Job& job, const FrameSet& frames,
                                            Simulator wanted, DeviceChoice device);

}  // namespace seep
