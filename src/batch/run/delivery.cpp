#include "batch/run/delivery.h"

#include "batch/run/video_feed.h"
#include "core/lazy.h"
#include "io/image/image_reader.h"

namespace seep {
namespace {

class FrameFiles : public Delivery {
 public:
  explicit FrameFiles(const Consignment& what)
      : what_(what),
        is_still_(what.output.is_still(what.scene)),
        writer_(what.output.start(what.scene, what.renderers)) {}

  [[nodiscard]] std::optional<int> after(int frame) const override {
    return what_.options.frames.after(frame);
  }

  Errand errand(int number, const std::function<Frame()>& frame) override {
    const Path file = what_.output.files.path_of(number);
    if (what_.folder.keeps(file)) return {.kept = true};
    return {[this, file, made = frame()] {
      const auto write = [&] {
        return what_.folder.write(file, [&](AtomicFile& out) { writer_(made, out); });
      };
      if (const OutputFolder::Written first = is_still_ ? first_.get(write) : write();
          first.file != file)
        what_.folder.copy(first, file);
    }};
  }

 protected:
  Consignment what_;

 private:
  bool is_still_;
  FrameWriter writer_;
  Lazy<OutputFolder::Written> first_;  ///< Of files that are all the same.
};

/// A file for the whole run is the same whichever frames are asked for, and only one shard makes
/// it.
std::optional<int> only_frame_after(const Consignment& what, int frame) {
  const bool last = what.output.is_running_total();
  const int own = last ? what.scene.frames - 1 : 0;
  const Shard shard = what.options.shard;
  return frame < own && shard.number == (last ? shard.count : 1) ? std::optional(own)
                                                                 : std::nullopt;
}

class OneFrameFile final : public FrameFiles {
 public:
  using FrameFiles::FrameFiles;

  [[nodiscard]] std::optional<int> after(int frame) const override {
    return only_frame_after(what_, frame);
  }
};

/// Of an output that makes frames of its own.
class RunFile final : public Delivery {
 public:
  explicit RunFile(const Consignment& what) : what_(what) {}

  [[nodiscard]] std::optional<int> after(int frame) const override {
    return only_frame_after(what_, frame);
  }

  Errand errand(int number, const std::function<Frame()>& /*frame*/) override {
    const Path file = what_.output.files.path_of(number);
    if (what_.folder.keeps(file)) return {.kept = true};
    return {[this, file] {
      what_.folder.write(file, [&](AtomicFile& out) { what_.output.write_run(what_.scene, out); });
    }};
  }

 private:
  Consignment what_;
};

class VideoFile final : public Delivery {
 public:
  VideoFile(const Consignment& what, VideoWriter& video)
      : what_(what),
        painter_(what.output.painter(what.scene, what.renderers)),
        video_(video),
        feed_(video) {}

  [[nodiscard]] std::optional<int> after(int frame) const override {
    return what_.options.frames.after(frame);
  }

  Errand errand(int number, const std::function<Frame()>& frame) override {
    const Path file = what_.output.files.path_of(number);
    const bool kept = what_.folder.keeps(file);
    return {[this, file, place = places_++, made = kept ? std::nullopt : std::optional(frame())] {
              feed_.add(place, [&] {
                return made ? paint(file, *made) : read_image(what_.folder.root() / file);
              });
            },
            kept};
  }

  void finish(RunResult& result) override { result.video_bytes = video_.finish(); }

 private:
  Image paint(const Path& file, const Frame& frame) {
    Image picture = painter_(frame);
    if (what_.folder.takes_files())
      what_.folder.write(file, [&](AtomicFile& out) { out.write(what_.output.encode(picture)); });
    return picture;
  }

  Consignment what_;
  Painter painter_;
  VideoWriter& video_;
  VideoFeed feed_;
  int places_ = 0;
};

}  // namespace

std::unique_ptr<Delivery> deliver_files(const Consignment& what) {
  if (what.output.spans_run()) return std::make_unique<RunFile>(what);
  if (what.output.once) return std::make_unique<OneFrameFile>(what);
  return std::make_unique<FrameFiles>(what);
}

std::unique_ptr<Delivery> deliver_video(const Consignment& what, VideoWriter& video) {
  return std::make_unique<VideoFile>(what, video);
}

}  // namespace seep
