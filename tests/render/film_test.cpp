#include <fmt/core.h>

#include "io/image/exr_reader.h"
#include "io/image/image_reader.h"
#include "render/film/film.h"
#include "render/film/tone.h"
#include "render/shot.h"
#include "support/even_sky.h"

namespace seep::test {
namespace {

/// A small white ball in a black void but for the sun, and the lens 10 m from the origin.
Studio ball_in_the_dark(const Scratch& folder, const std::string& ball, const std::string& camera) {
  folder.add("black.exr", encode_exr(Grid<vec3>({2, 1}), "RGB"));
  return under_even_sky(
      folder,
      {"sky.image=black.exr", R"(sun={"toward": [0, 0.3, 1]})", "outputs.render.size=[300,300]",
       "outputs.render.samples=16",
       fmt::format(R"(objects=[{{"shape": "sphere", "color": "#fff", {}}}])", ball),
       fmt::format(R"(camera={{"position": [0, 50, 10], "look_at": [0, 50, 0], "fov": 20, {}}})",
                   camera)},
      0);
}

constexpr double kPixelsInARadian = 150 / 0.176327;

/// The light's total, and its variance along x and y.
dvec3 spread_of(const Grid<vec3>& radiance) {
  double total = 0;
  dvec2 mean(0);
  dvec2 squares(0);
  for (int i = 0; i < 300 * 200; ++i) {
    const dvec2 at(i % 300, i / 300);
    const double light = radiance[ivec2(at)].g;
    total += light;
    mean += light * at;
    squares += light * at * at;
  }
  return {total, squares / total - mean * mean / (total * total)};
}

TEST_CASE("a lens blurs a point over an angle of A |1/s - 1/d|, and keeps its light") {
  const Scratch folder;
  const double focus = GENERATE(5.0, 30.0);
  const std::string ball = R"("position": [0, 50.6, 0], "scale": 0.03)";
  const dvec3 sharp =
      spread_of(ball_in_the_dark(folder, ball, R"("lens": {"focus": 10, "aperture": 0.3})")
                    .pass(Pass::radiance));
  const dvec3 blurred =
      spread_of(ball_in_the_dark(folder, ball,
                                 fmt::format(R"("lens": {{"focus": {}, "aperture": 0.3}})", focus))
                    .pass(Pass::radiance));
  CHECK(sharp.y < 1.5);
  for (const int axis : {1, 2}) {  // A disc's variance is a sixteenth of its diameter's square.
    CHECK(4 * std::sqrt(blurred[axis] - sharp[axis]) ==
          Approx(0.3 * std::abs(1 / focus - 0.1) * kPixelsInARadian).epsilon(0.15));
  }
  CHECK(blurred.x == Approx(sharp.x).epsilon(0.15));
}

TEST_CASE("a point that moves v pixels a frame leaves a streak of v times the shutter", "[slow]") {
  const Scratch folder;
  const double shutter = GENERATE(0.25, 1.0);
  const std::string ball =
      R"("scale": 0.04, "easing": "linear", "keys": [{"time": 0, "position": [0, 50.6, 0]}, {"time": 1, "position": [12, 50.6, 0]}])";
  const dvec3 sharp =
      spread_of(ball_in_the_dark(folder, ball, R"("shutter": 0)").pass(Pass::radiance));
  const dvec3 blurred =
      spread_of(ball_in_the_dark(folder, ball, fmt::format(R"("shutter": {})", shutter))
                    .pass(Pass::radiance));
  CHECK(std::sqrt(12 * (blurred.y - sharp.y)) ==
        Approx(shutter * 0.04 * kPixelsInARadian).epsilon(0.15));
  CHECK(blurred.z == near(sharp.z, 0.5));
  CHECK(blurred.x == Approx(sharp.x).epsilon(0.15));
}

TEST_CASE("the film spreads a sample over a tent") {
  const std::array pattern{vec2(0), vec2(0.25, -0.5)};
  Film film(pattern, 2);
  const std::array values{vec4(0), vec4(1)};
  const std::array<std::uint32_t, 8> dark{};
  const std::array<std::uint32_t, 8> one_lit{0, 0, 0, 1, 0, 0, 0, 0};
  film.add_row(dark.data(), values);
  for (const auto* row : {&one_lit, &dark}) {
    const std::span<const vec4> before = film.add_row(row->data(), values);
    CHECK(before[0].x == 0.75F * 0.5F / 2);
    CHECK(before[1].x == 0.25F * 0.5F / 2);
  }
}

vec3 developed(vec3 radiance, const Exposure& exposure = {}) {
  Image picture({64, 1}, 3);
  develop_row(std::vector(64, vec4(radiance, 1)), {0, 0}, exposure, picture);
  vec3 sum(0);
  for (int x = 0; x < 64; ++x) sum += vec3(picture.rgba(x, 0)) * (255.0F / 64);
  return sum;
}

TEST_CASE("the tone curve keeps a leaf's hue, and a low sun short of white") {
  const auto hue = [](vec3 srgb) { return 60 * (2 + (srgb.b - srgb.r) / (srgb.g - srgb.b)); };
  const vec3 leaf = to_linear(rgb(0x6a9a35));
  for (const float light : {0.3F, 1.0F, 3.0F, 6.0F}) {
    const vec3 shown = developed(light * leaf);
    CHECK(hue(shown) == near(hue(rgb(0x6a9a35).srgb), 5));
    CHECK(1 - shown.b / shown.g < 0.78);  // Its own saturation is 0.66.
  }
  const vec3 glow(3.8, 1.6, 0.45);
  CHECK(developed(4.0F * glow).r < 254);
  CHECK(developed(4.0F * glow).r > developed(2.0F * glow).r + 1);
  CHECK(developed(glow).r > developed(glow).b + 20);
  CHECK(developed(vec3(0.18F)).g == near(118, 8));  // Mid grey stays about as sRGB has it.
  CHECK(developed(vec3(0.09F), {1}) == developed(vec3(0.18F)));
  CHECK(developed(vec3(0)) == vec3(0));
}

/// Land of one brightness on the left and another on the right, in rows a tenth apart, under a sky.
struct MeteredLand {
  static constexpr ivec2 kSize{96, 54};

  MeteredLand(float left, float right, float sky, const Metering::Light& light) {
    FloatImage depth(kSize, 1);
    for (int y = 0; y < kSize.y; ++y) {
      for (int x = 0; x < kSize.x; ++x) {
        const float land = (x < kSize.x / 2 ? left : right) * (y % 2 == 0 ? 1 : 1.1F);
        before.rgba_row(y)[x] = vec4(vec3(y < 10 ? sky : land), 1);
        *depth.at(x, y) = y < 10 ? kSkyDepth : 5;
      }
    }
    after = before;
    const Metering metering(before, depth, light);
    for (int y = 0; y < kSize.y; ++y) metering.apply(after.rgba_row(y), {0, y}, kSize);
  }
  [[nodiscard]] double stops_at(int x, int y = 40) const {
    return std::log2(after.at(x, y)[1] / before.at(x, y)[1]);
  }

  FloatImage before{kSize, 4}, after;
};

TEST_CASE("metering lifts broad shade with its contrast, and leaves no halo on what is sunlit") {
  const MeteredLand half_shaded(0.01F, 1, 0.6F, {});
  CHECK(half_shaded.stops_at(20) > 0.8);
  CHECK(half_shaded.stops_at(70) == near(-0.5, 0.05));  // It is dazzling.
  CHECK(half_shaded.stops_at(48) == near(half_shaded.stops_at(90), 0.05));
  CHECK(half_shaded.stops_at(47) == near(half_shaded.stops_at(5), 0.2));
  CHECK(half_shaded.stops_at(20, 41) == near(half_shaded.stops_at(20, 40), 0.02));
}

TEST_CASE("seen from shade, a far sunlit crown keeps the contrast that it has in the open") {
  // The left half is shade at 5 m. The right has rows of leaves, and of gaps that are 3 stops
  // darker.
  constexpr ivec2 kSize(96, 48);
  FloatImage before(kSize, 4);
  FloatImage depth(kSize, 1);
  for (int y = 0; y < kSize.y; ++y) {
    for (int x = 0; x < kSize.x; ++x) {
      before.rgba_row(y)[x] = vec4(vec3(x < 48 ? 0.02F : y % 2 == 0 ? 0.8F : 0.1F), 1);
      *depth.at(x, y) = x < 48 ? 5 : 200;
    }
  }
  Metering metering(before, depth, {.open_stops = -2});
  const auto shown = [&](int x, int y) {
    vec4 pixel = before.rgba_row(y)[x];
    metering.apply({&pixel, 1}, {x, y}, kSize);
    return std::log2(pixel.g);
  };
  const float shade = shown(47, 20);
  REQUIRE(shown(50, 20) - shown(50, 21) < 2.7);
  metering.hold_back_distance(before, depth);
  CHECK(shown(50, 20) - shown(50, 21) == near(3, 0.2));
  CHECK(shown(47, 20) == shade);
}

TEST_CASE("metering holds back dazzling land, but not a sky as bright") {
  const MeteredLand snowfield(0.02F, 1.5F, 1.5F, {});
  CHECK(snowfield.stops_at(80) < -0.4);
  CHECK(snowfield.stops_at(10, 2) > -0.1);
}

TEST_CASE("metering leaves usual land alone, whatever its sky, and keeps night dark") {
  CHECK(MeteredLand(0.12F, 0.12F, 0.5F, {}).stops_at(20) == near(0, 0.1));
  CHECK(MeteredLand(0.12F, 0.12F, 9, {}).stops_at(20) == near(0, 0.1));
  CHECK(MeteredLand(0.4F, 0.4F, 0.5F, {}).stops_at(20) < -0.4);
  CHECK(MeteredLand(0.28F, 0.28F, 0.5F, {.snowiness = 1}).stops_at(20) == near(0, 0.1));
  CHECK(MeteredLand(0.015F, 0.015F, 0.06F, {}).stops_at(20) > 1);
  CHECK(MeteredLand(0.015F, 0.015F, 0.06F, {.dimness = 3}).stops_at(20) == near(0, 0.1));
}

TEST_CASE("metering knows what share of the land in view is over the snow line") {
  // The ground is y = x / 2, and the view spans x from -10 to 10 and is centred on y = 0.
  Studio studio(
      job_of(R"({"terrain": {"size": [80, 80], "resolution": 9, "height": 0, "slope": [0.5, 0]},
    "camera": {"position": [0, 100, 0], "look_at": [0, 0, 0], "projection": "orthographic", "view_height": 20},
    "outputs": {"render": {"size": 160}}})"));
  const FloatImage depth = studio.shoot({{Pass::depth}}).layers.at({Pass::depth});
  const Frame frame = studio.world.frame(0);
  const RenderScene scene = make_render_scene(studio.scene(), frame, studio.settings.cut);
  const View view = camera_view(scene.camera, *scene.ground.terrain, depth.size);
  CHECK(share_above(0, depth, view) == near(0.5, 0.03));
  CHECK(share_above(2.5, depth, view) == near(0.25, 0.03));
}

TEST_CASE("an EXR render is the linear light behind the PNG, whatever the exposure") {
  const Scratch folder;
  folder.add("sky.hdr",
             "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x40\x20\x82\x80\x40\x20\x82");
  run_in(folder, R"({"terrain": {"border": "block", "resolution": 9}, "sky": {"image": "sky.hdr"},
    "outputs": {"render": {"size": [40, 30], "exposure": -2}, "light": {"kind": "render", "size": [40, 30], "exposure": -2, "path": "light_#.exr"},
                "clear": {"kind": "render", "size": [40, 30], "format": "exr", "transparent": true}, "depth_pass": {}, "albedo_pass": {}, "occlusion_pass": {}}})");
  const auto light = read_exr(folder / "light_0.exr").at(0).channels;
  const auto at = [&](int x, int y) {
    return vec3(light.at("R")(x, y), light.at("G")(x, y), light.at("B")(x, y));
  };
  CHECK(at(0, 0) == vec3(2, 1, 0.5));
  const Image picture = read_image(folder / "render/render_0000.png");
  for (const ivec2 pixel : {ivec2(0, 0), ivec2(20, 15)})
    CHECK(glm::distance(255.0F * vec3(picture.rgba(pixel.x, pixel.y)),
                        developed(at(pixel.x, pixel.y), {-2})) < 2);
  const auto clear = read_exr(folder / "clear/clear_0000.exr").at(0).channels;
  CHECK(vec3(clear.at("A")(0, 0), clear.at("A")(20, 15), clear.at("G")(20, 15)) ==
        vec3(0, 1, at(20, 15).g));
  const auto depth = read_exr(folder / "depth_pass/depth_pass_0000.exr").at(0).channels;
  CHECK(std::ranges::equal(depth.at("Y").values(), depth.at("Z").values()));
  CHECK(read_image(folder / "occlusion_pass/occlusion_pass_0000.png").sample(0, 0, 0) == 65535);
  CHECK(read_image(folder / "albedo_pass/albedo_pass_0000.png").rgba(20, 15).g > 0.2);
}

TEST_CASE("a sky's image, a lens or an EXR that cannot work is one clear error") {
  const Scratch folder;
  const std::string head = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n";
  const auto [bytes, message] = GENERATE_COPY(table<std::string, std::string>({
      {encode_png(Image({4, 2}, 3)), "save the panorama as OpenEXR or Radiance HDR"},
      {head + "-Y 1 +X 2\n\x80\x40", "damaged HDR"},
      {head + "-Y 8 +X 16\n\x02\x02" + std::string(1, '\0') + "\x10\x82\x11", "damaged HDR"},
      {head + "-Y 20000 +X 40000\n", "scale it down"},
      {encode_exr(Grid<vec3>({2, 1}), "Z"), "no channel R or Y"},
      {encode_exr(Grid<vec3>({2, 1}, vec3(NAN)), "RGB"), "not a number"},
  }));
  CHECK_THAT(errors_of(R"({"terrain": {}})", {"sky.image=" + folder.add("sky", bytes).string()}),
             Contains(message));
  CHECK_THAT(errors_of(R"({"camera": {"lens": {}, "projection": "orthographic"}})"),
             Contains("camera.lens needs"));
  CHECK_THAT(errors_of(R"({"outputs": {"render": {"style": "wireframe", "format": "exr"}}})"),
             Contains("has no light"));
}

}  // namespace
}  // namespace seep::test
