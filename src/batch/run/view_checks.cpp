#include "batch/run/view_checks.h"

#include <fmt/core.h>

#include <algorithm>

#include "render/scene/air.h"
#include "terrain/horizon.h"
#include "water/common/bodies.h"
#include "world/camera_rig.h"

namespace seep {
namespace {

/// Of a longer shot, so many are looked at, evenly spaced.
constexpr int kMostViews = 120;

/// The height that a share of a field lies under.
double height_over(const HeightField& field, double share) {
  std::vector<float> heights(field.heights.values().begin(), field.heights.values().end());
  const auto rank = heights.begin() + std::ptrdiff_t(share * double(heights.size()));
  std::ranges::nth_element(heights, rank);
  return *rank;
}

/// What is wrong with fog that lies under nearly all the terrain, or nothing.
std::string buried_fog(const Track<1>& top, const HeightField& terrain) {
  if (top.highest() > height_over(terrain, 0.03)) return "";
  const Interval heights = height_span(terrain);
  return fmt::format(
      "will see little fog, since the ground lies from y = {:.4g} to {:.4g}; raise "
      "sky.fog_height, such as to {:.3g}",
      heights.low, heights.high, height_over(terrain, 0.25) + 0.04 * heights.length());
}

/// Each check returns what is wrong with a view and how to mend it, or nothing.
class ViewChecks {
 public:
  /// With `lit`, water and haze are drawn, and the ground is solid.
  ViewChecks(const Scene& scene, const HeightField& terrain, bool lit)
      : scene_(scene),
        terrain_(terrain),
        heights_(height_span(terrain)),
        lit_(lit),
        block_(!lit || scene.terrain.border == Border::block) {}

  std::string underground(const Camera& camera, double time) {
    const dvec3 eye = camera.pose.position;
    if (!lit_ || camera.view_height || !is_in_ground(eye, time)) return "";
    return fmt::format(
        "is under the ground, which is at y = {:.4g} there; raise camera.position, or give "
        "the camera \"grounded\": true",
        ground_under(eye, time));
  }

  std::string underwater(const Camera& camera, double time) {
    const dvec3 eye = camera.pose.position;
    const auto may_cover = [&](const WaterBody& body) { return eye.y < body.level.highest(); };
    if (!lit_ || std::ranges::none_of(scene_.water.bodies, may_cover) || !has_land(eye) ||
        eye.y < ground_under(eye, time))
      return "";
    if (!bodies_)
      bodies_.emplace(scene_.water.bodies, scene_.water.area_over(terrain_.area),
                      scene_.water.at_texels(terrain_.heights));
    bodies_->set_time(time);
    const float level = bodies_->at_point(eye).level;
    if (eye.y >= level) return "";
    return fmt::format(
        "is under water, whose level is y = {:.4g}, and renders show water only from above; raise "
        "the camera",
        level);
  }

  std::string too_far(const Camera& camera, double time) {
    constexpr double kLeastSpan = 0.02;  // Of the picture's height.
    constexpr double kLeastTransmittance = 0.05;
    const dvec3 eye = camera.pose.position;
    const Area& area = terrain_.area;
    const double side = area.longer_side();
    const dvec2 far = area.origin + area.size;
    const double distance =
        glm::distance(eye, glm::clamp(eye, dvec3(area.origin.x, heights_.low, area.origin.y),
                                      dvec3(far.x, heights_.high, far.y)));
    const Haze haze = haze_of(scene_, scene_.weather_at(time));
    const bool skims_far_land =
        !block_ && distance * haze.horizon_per_metre < 1 && eye.y - ground_under(eye, time) < side;
    const double spanned =
        camera.view_height.value_or(2 * distance * std::tan(to_radians(camera.fov_degrees) / 2));
    if (skims_far_land) return "";
    if (lit_ && haze.transmittance(distance) < kLeastTransmittance)
      return fmt::format(
          "is {:.4g} m from a terrain {:.4g} m wide, which haze hides from there; move it nearer, "
          "or lower sky.haze",
          distance, side);
    if (std::max(side, heights_.length()) >= kLeastSpan * spanned) return "";
    return fmt::format(
        "takes in {:.4g} m, so a terrain {:.4g} m wide is a speck; move it nearer, or narrow its "
        "view",
        spanned, side);
  }

  /// An orthographic view starts at a rectangle through the camera.
  std::string clipped(const Camera& camera, double time) {
    constexpr int kProbes = 9;
    if (!camera.view_height) return "";
    const dvec2 size = *camera.view_height * dvec2(scene_.camera.aspect, 1);
    for (int i = 0; i < kProbes * kProbes; ++i) {
      const dvec2 across = dvec2(ivec2(i % kProbes, i / kProbes)) / (kProbes - 1.0) - 0.5;
      if (is_in_ground(camera.pose.place({across * size, 0}), time))
        return "cuts into the ground, since an orthographic view shows nothing behind it; move it "
               "back, aim it more steeply down, or lower camera.view_height";
    }
    return "";
  }

 private:
  [[nodiscard]] bool has_land(dvec3 point) const {
    return !block_ || terrain_.area.holds({point.x, point.z});
  }

  [[nodiscard]] double ground_under(dvec3 point, double time) const {
    const dvec2 place(point.x, point.z);
    if (scene_.camera.grounded || scene_.camera.follow)
      return ground_height(scene_.terrain, place, time);
    return terrain_.area.holds(place) && !scene_.terrain.moves()
               ? height_at(terrain_, place)
               : terrain_height(scene_.terrain, place, time);
  }

  [[nodiscard]] bool is_in_ground(dvec3 point, double time) const {
    return has_land(point) && point.y < ground_under(point, time) &&
           (!block_ || point.y > block_base(terrain_.area, heights_));
  }

  const Scene& scene_;
  const HeightField& terrain_;
  Interval heights_;
  bool lit_;
  bool block_;  ///< The land ends at the terrain's edge.
  std::optional<Bodies> bodies_;
};

std::vector<int> frames_to_view(const FrameSet& frames) {
  std::vector<int> chosen;
  const int first = frames.after(-1).value_or(0);
  const int stride = (frames.last() - first) / kMostViews + 1;
  for (auto frame = frames.after(-1); frame; frame = frames.after(*frame + stride - 1))
    chosen.push_back(*frame);
  if (!chosen.empty() && chosen.back() != frames.last()) chosen.push_back(frames.last());
  return chosen;
}

}  // namespace

std::vector<std::string> view_warnings(const Job& job, const FrameSet& frames) {
  // A drawn camera is well placed, and takes a while to draw. Only its fog may be amiss.
  const bool drawn = job.scene.camera.viewpoint.has_value();
  if ((drawn && !job.scene.sky.fog_height) ||
      std::ranges::none_of(job.outputs, &Output::uses_opengl))
    return {};
  // Objects would only raise a camera that frames them, and their meshes take time to build.
  Scene scene = job.scene;
  scene.objects.clear();
  scene.camera.keep_clear = false;  // It moves nothing into the ground, and takes a while.
  const HeightField terrain = make_terrain(scene.terrain, 0);
  const bool lit = needs_of(job).land;

  std::vector<std::string> warnings;
  const auto warn = [&](int frame, const std::string& problem) {
    if (problem.empty()) return false;
    warnings.push_back(fmt::format("{}: warning: in frame {}, the camera {}",
                                   job.resolved.member_or_self("camera").place.text(), frame,
                                   problem));
    return true;
  };
  if (lit && scene.sky.fog_height)
    warn(frames.after(-1).value_or(0), buried_fog(*scene.sky.fog_height, terrain));
  if (drawn) return warnings;

  const CameraRig rig(scene, terrain);
  ViewChecks checks(scene, terrain, lit);
  std::array unfailed{&ViewChecks::underground, &ViewChecks::underwater, &ViewChecks::too_far,
                      &ViewChecks::clipped};
  for (const int frame : frames_to_view(frames)) {
    const double time = scene.time_of(frame);
    const Camera camera = rig.at(time);
    for (auto& check : unfailed) {
      if (check != nullptr && warn(frame, (checks.*check)(camera, time))) check = nullptr;
    }
  }
  return warnings;
}

}  // namespace seep
