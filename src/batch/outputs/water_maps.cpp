#include "batch/outputs/choices.h"
#include "batch/outputs/map_output.h"
#include "objects/paint.h"
#include "water/stages.h"
#include "world/world.h"

namespace seep {
namespace {

/// A map of the water on the terrain, or on one object in that object's UVs.
class WaterMap : public MapOutput {
 public:
  Keys keys() override {
    Keys keys = own_keys();
    keys.push_back({"object", field::text(object_name_, "a name").by_default("the terrain"),
                    "Whose map it is."});
    return keys;
  }
  void finish(const Scene& scene, const Node& node, Reading& reading) override {
    object_ = chosen_object(scene, node, reading);
    if (object_) object_size_ = scene.objects[*object_].map_size;
    if (reading.failed("water")) return;
    if (scene.water.is_dry()) {
      reading.warn(node, node.path + " will be dry: add a source to water.sources");
    } else if (object_ && !scene.water.objects[*object_].wettable) {
      reading.warn(node, node.path + " will be dry: no source, rain or body reaches its object");
    }
  }

  [[nodiscard]] Needs needs(const Scene& /*scene*/) const override {
    return {.water = true, .object_water = object_.has_value()};
  }

 protected:
  using MapOutput::MapOutput;
  virtual Keys own_keys() { return {}; }
  [[nodiscard]] ivec2 size(const Scene& scene) const override {
    return object_ ? object_size_ : scene.water.resolution;
  }
  [[nodiscard]] const WetMaps& maps_in(const Frame& frame) const {
    if (!object_) return *frame.water;
    const WetMaps& maps = frame.water->objects[*object_];
    if (!maps.depth.empty()) return maps;
    return dry_.get([&] { return WetMaps{Grid<float>(object_size_), Grid<float>(object_size_)}; });
  }
  [[nodiscard]] Grid<vec3> dry_colors(const Scene& scene) const {
    return object_ ? paint_object(scene.objects[*object_], size(scene))
                   : ground_texture(scene, size(scene));
  }

 private:
  std::string object_name_;
  std::optional<std::size_t> object_;
  ivec2 object_size_{0, 0};
  Lazy<WetMaps> dry_;
};

class WetnessMap : public WaterMap {
 public:
  WetnessMap() : WaterMap(1) {}
  Keys own_keys() override { return {bits_key()}; }

 private:
  [[nodiscard]] Painter painter(const Scene& /*scene*/, RenderPool& /*renderers*/) const override {
    return [this](const Frame& frame) { return to_image(maps_in(frame).saturation, bits()); };
  }
};

class StagesMap : public WaterMap {
 public:
  StagesMap() : WaterMap(3) {}

 private:
  [[nodiscard]] Painter painter(const Scene& /*scene*/, RenderPool& /*renderers*/) const override {
    return [this](const Frame& frame) {
      Image image(maps_in(frame).saturation.size(), 3);
      std::uint8_t* out = image.bytes.data();
      for (const float saturation : maps_in(frame).saturation.values()) {
        const std::uint32_t color = kStageColors[stage_of(saturation)];
        for (const int shift : {16, 8, 0}) *out++ = std::uint8_t(color >> shift);
      }
      return image;
    };
  }
};

class WetTextureMap : public WaterMap {
 public:
  WetTextureMap() : WaterMap(3) {}
  Keys own_keys() override {
    return {{"size", field::counts(size_, {1, 16384}).by_default("the water's resolution"),
             "Pixels each way. More keep the detail of a fine texture."}};
  }

 private:
  [[nodiscard]] ivec2 size(const Scene& scene) const override {
    return size_.x > 0 ? size_ : WaterMap::size(scene);
  }

  [[nodiscard]] Painter painter(const Scene& scene, RenderPool& /*renderers*/) const override {
    return [this, dry = dry_colors(scene)](const Frame& frame) {
      const Grid<float>& saturation = maps_in(frame).saturation;
      const auto color_at = [&](int x, int z) {
        return wet_color(dry(x, z), saturation.size() == dry.size()
                                        ? saturation(x, z)
                                        : sample_cells(saturation, cell_center(x, z, dry.size())));
      };
      return to_image(make_grid(dry.size(), color_at), 8);
    };
  }

  ivec2 size_{0, 0};
};

class WaterDepthMap : public WaterMap {
 public:
  WaterDepthMap() : WaterMap(1, 16) {}
  Keys own_keys() override {
    return {bits_key(),
            {"max_depth", field::number(max_depth_, {1e-7, 1e4, "m"}),
             "The depth that is white. Deeper water is white too, with a warning."}};
  }
  [[nodiscard]] Needs needs(const Scene& scene) const override {
    return WaterMap::needs(scene) |= {.water_depth = true};
  }

 private:
  [[nodiscard]] Painter painter(const Scene& /*scene*/, RenderPool& /*renderers*/) const override {
    return [this](const Frame& frame) {
      Grid<float> share = maps_in(frame).depth;
      note_range({0, std::ranges::max(share.values())}, "max_depth", {0, max_depth_});
      for (float& value : share.values()) value /= float(max_depth_);
      return to_image(share, bits());
    };
  }

  double max_depth_ = 0.1;
};

}  // namespace

std::unique_ptr<Output> make_wetness() {
  return std::make_unique<WetnessMap>();
}
std::unique_ptr<Output> make_stages() {
  return std::make_unique<StagesMap>();
}
std::unique_ptr<Output> make_wet_texture() {
  return std::make_unique<WetTextureMap>();
}
std::unique_ptr<Output> make_water_depth() {
  return std::make_unique<WaterDepthMap>();
}

}  // namespace seep
