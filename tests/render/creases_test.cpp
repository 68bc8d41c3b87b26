// The small shadows and lights of a scene with sown plants.
#include "render/film/creases.h"

#include <numeric>

#include "support/studio.h"

namespace seep::test {
namespace {

constexpr ivec2 kCreasedSize{201, 200};
constexpr float kFocalPixels = 400;

/// The gain at each pixel. `depth_at` takes the tangents of the angles across and down.
Grid<float> crease_gains(const std::function<float(vec2)>& depth_at, const Fog& fog = {},
                         const Haze& haze = {}, float cracked = 1) {
  FloatImage radiance(kCreasedSize, 4);
  std::ranges::fill(radiance.values, 1.0F);
  FloatImage depths(kCreasedSize, 1);
  for (int y = 0; y < kCreasedSize.y; ++y) {
    for (int x = 0; x < kCreasedSize.x; ++x)
      *depths.at(x, y) = depth_at(vec2(ivec2(x, y) - kCreasedSize / 2) / kFocalPixels);
  }
  const View view{.size = kCreasedSize, .pixels_per_metre = kFocalPixels, .depths = {0.01, 1e5}};
  const Grid<SmoothDepth> smooth = make_grid(kCreasedSize, [&](int x, int y) {
    return SmoothDepth{1 / *depths.at(x, y), cracked};
  });
  shade_creases(radiance, depths, smooth, view, haze, fog);
  return make_grid(kCreasedSize, [&](int x, int y) { return radiance.at(x, y)[1]; });
}

/// Two walls that meet at a right angle, 10 m ahead.
float groove_at(vec2 way) {
  return 10 / (1 + std::abs(way.x));
}

TEST_CASE("crease shading leaves a plane alone at any slant, right to the picture's edge") {
  const vec2 slant = GENERATE(vec2(0), vec2(0, 3), vec2(-1.5, 2));
  const Grid<float> gains = crease_gains([&](vec2 way) { return 10 / (1 + glm::dot(way, slant)); });
  CHECK(std::ranges::min(gains.values()) == near(1, 1e-3));
  CHECK(std::ranges::max(gains.values()) == near(1, 1e-3));
}

TEST_CASE("a groove is darkened and a ridge lightened, unless fog or haze hides them") {
  const Grid<float> groove = crease_gains(groove_at);
  CHECK(groove(100, 100) < 0.5);
  CHECK(groove(106, 100) > groove(102, 100));
  CHECK(groove(94, 100) == near(groove(106, 100), 0.03));
  CHECK(groove(160, 100) == near(1, 1e-3));
  CHECK(std::accumulate(groove.row(100), groove.row(101), 0.0) / kCreasedSize.x == near(1, 0.005));
  CHECK(crease_gains([](vec2 way) { return 10 / (1 - std::abs(way.x)); })(100, 100) > 1.3);
  CHECK(crease_gains(groove_at, {.per_metre = 0.5})(100, 100) > 0.95);
  // Haze that takes a third of its light is far brighter than a wood.
  CHECK(crease_gains(groove_at, {}, {.per_metre = 0.04})(100, 100) > 0.9);
}

TEST_CASE("a crack one pixel wide is a dark line on rock, and hardly shows on a blade") {
  const auto slit = [](vec2 way) { return way.x == 0 ? 10.025F : 10.0F; };
  const Grid<float> rock = crease_gains(slit);
  CHECK(rock(100, 100) < 0.4);
  CHECK(rock(99, 100) > 0.95);
  CHECK(rock(101, 100) > 0.95);
  CHECK(crease_gains(slit, {}, {}, 0)(100, 100) > 0.8);
}

TEST_CASE("a pole has no halo on a wall that is far behind it") {
  const Grid<float> gains =
      crease_gains([](vec2 way) { return std::abs(way.x) < 0.01 ? 5.0F : 20.0F; });
  CHECK(std::ranges::min(gains.values()) > 0.98);
}

TEST_CASE("crease shading is the same on every instruction set") {
  const Grid<float> widest = crease_gains(groove_at);
  for (const std::string& target : simd_targets()) {
    limit_simd(target);
    CHECK(std::ranges::equal(crease_gains(groove_at).values(), widest.values()));
  }
  limit_simd("");
}

TEST_CASE("the sun flecks the floor of a closed wood, but not under a roof", "[slow]") {
  constexpr std::string_view kWood =
      R"({"terrain": {"size": [200, 200], "resolution": 17, "height": 0},
    "foliage": [{"plant": "broadleaf", "per_m2": 0.09, "height": 20}], "sky": {"clouds": 0},
    "camera": {"position": [0, 3, 0], "look_at": [0, 0, 0.01], "fov": 130},
    "outputs": {"render": {"size": [256, 256], "shadow_size": 512}}})";
  const auto sunlit_share = [&](const char* objects) {
    Studio studio(job_of(kWood, {objects}));
    const Grid<vec3> radiance = studio.pass(Pass::radiance);
    const Grid<vec3> albedo = studio.pass(Pass::albedo);
    double share = 0;
    for (std::size_t i = 0; i < radiance.values().size(); ++i)
      share += radiance.values()[i].r > 0.12 * albedo.values()[i].r ? 1.0 / (256 * 256) : 0;
    return share;
  };
  CHECK(sunlit_share("objects=[]") == near(0.1, 0.08));
  CHECK(sunlit_share(
            R"(objects=[{"shape": "box", "position": [0, 4, 0], "scale": [40, 0.5, 40]}])") == 0);
}

}  // namespace
}  // namespace seep::test
