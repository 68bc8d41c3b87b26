#pragma once

#include <mutex>

#include "batch/output.h"

namespace seep {

/// An output that is one PNG over the terrain.
class MapOutput : public Output {
 public:
  [[nodiscard]] std::string extension() const override { return ".png"; }
  [[nodiscard]] Footprint footprint(const Scene& scene) const override;
  [[nodiscard]] std::optional<std::string> warning() const override;

 protected:
  explicit MapOutput(int channels, int bits = 8) : bits_(bits), channels_(channels) {}

  [[nodiscard]] virtual ivec2 size(const Scene& scene) const = 0;

  /// Lets the scene choose 8 or 16 bits.
  Key bits_key();
  [[nodiscard]] int bits() const { return bits_; }
  /// x in red and z in green, each from -`most` to `most`, and length in blue. Longer ones keep
  /// their direction.
  [[nodiscard]] Image flow_image(const Grid<vec2>& vectors, const char* key, double most) const;
  /// Call it with what a frame holds, and what the map can show of that by `key`, for a warning if
  /// it clips.
  void note_range(Interval held, const char* key, Interval shown) const;

 private:
  struct Clipping {
    const char* key;
    Interval held, shown;
  };
  mutable std::mutex mutex_;
  mutable std::optional<Clipping> clipping_;
  int bits_;
  int channels_;
};

/// One whose size is free.
class SizedMap : public MapOutput {
 public:
  void finish(const Scene& scene, const Node& node, Reading& reading) override;

 protected:
  /// `side` is the default along the terrain's longer side.
  SizedMap(int channels, int side) : MapOutput(channels), size_(side) {}

  Key size_key();
  [[nodiscard]] ivec2 size(const Scene& /*scene*/) const final { return size_; }

  ivec2 size_;
};

}  // namespace seep
