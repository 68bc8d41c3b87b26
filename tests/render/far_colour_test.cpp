// Far trees against the same trees drawn in full.
#include <fmt/core.h>

#include "foliage/grove.h"
#include "support/studio.h"

namespace seep::test {
namespace {

struct Sight {
  double sine;  ///< Of the angle from which the wood is seen. The camera looks along -z.
  std::string_view sun;
};
constexpr std::array<Sight, 5> kSights{{{0.6, "[0.7, 0.7, 0.2]"},
                                        {0.6, "[-0.2, 0.9, 0.5]"},
                                        {0.6, "[0.4, 0.55, -0.7]"},
                                        {0.25, "[0.3, 0.4, 0.8]"},
                                        {0.25, "[0.5, 0.5, -0.7]"}}};

struct Range {
  double metres;
  int places;
};
constexpr std::array<Range, 3> kRanges{{{120, 24}, {900, 4}, {6000, 1}}};

struct MeanLook {
  vec3 color{0};
  float plants = 0, ground = 0;
  float drawn = 0;  ///< The share that is trees' own triangles.
};

/// Groves differ in age, so these are spread evenly from the youngest to the oldest.
std::vector<dvec2> places_in(const Species& species, int count, Random& random) {
  constexpr int kDrawsForEach = 21;
  std::vector<dvec2> draws(std::size_t(kDrawsForEach) * count);
  for (dvec2& draw : draws) draw = {random.uniform(-1500, 1500), random.uniform(-1500, 1500)};
  std::ranges::sort(draws, {}, [&](dvec2 place) { return grove_at(species, place).ages.at(0.5); });
  std::vector<dvec2> places;
  for (std::size_t i = kDrawsForEach / 2; i < draws.size(); i += kDrawsForEach)
    places.push_back(draws[i]);
  return places;
}

/// A level wood in clear air, through the middle of a 720p picture's lens. Its frames go through
/// each sight, each range and each place.
Job tour_of(const std::string& species, int seed) {
  const std::string wood = fmt::format(
      R"({{"seed": {}, "fps": 1, "frames": 999, "foliage": [{}], "wind": {{"strength": 0}}, "sky": {{"haze": 0, "clouds": 0}},
    "terrain": {{"size": [9000, 9000], "resolution": 17, "height": 0, "materials": {{"grass_cover": 1}}}},
    "outputs": {{"render": {{"size": [340, 136], "shadow_size": 1024}}}}}})",
      seed, species);
  const Species trees = job_of(wood).scene.foliage[0];
  Random random(seed);
  std::string cameras;
  std::string suns;
  for (int frame = 0; const auto& [sine, sun] : kSights) {
    suns += fmt::format(R"({{"time": {}, "toward": {}}},)", frame, sun);
    for (const auto& [metres, count] : kRanges) {
      for (const dvec2 place : places_in(trees, count, random)) {
        cameras += fmt::format(
            R"({{"time": {0}, "position": [{1}, {3}, {4}], "look_at": [{1}, 10, {2}]}},)", frame++,
            place.x, place.y, 10 + sine * metres, place.y + std::sqrt(1 - sine * sine) * metres);
      }
    }
  }
  return job_of(wood,
                {fmt::format(R"(sun={{"easing": "hold", "keys": [{}]}})", suns),
                 fmt::format(R"(camera={{"fov": 10, "easing": "hold", "keys": [{}]}})", cameras)});
}

/// Over the next frames of a tour.
MeanLook look_of(Studio& studio, int& frame, int frames) {
  const Layer own{Pass::plants, studio.scene().foliage[0].name};
  MeanLook look;
  for (const int end = frame + frames; frame < end; ++frame) {
    const Shot shot = studio.shoot({{Pass::radiance}, {Pass::plants}, {Pass::ground}, own}, frame);
    const auto mean = [&](const Layer& layer, int channel = 0) {
      const FloatImage& image = shot.layers.at(layer);
      double sum = 0;
      for (std::size_t i = channel; i < image.values.size(); i += image.channels)
        sum += image.values[i];
      return float(sum / (image.size.x * image.size.y * frames));
    };
    for (int channel = 0; channel < 3; ++channel)
      look.color[channel] += mean({Pass::radiance}, channel);
    look.plants += mean({Pass::plants});
    look.ground += mean({Pass::ground});
    look.drawn += mean(own);
  }
  return look;
}

/// The same job, with each plant at one coarseness until it is an impostor.
Job at_coarseness(Job job, std::size_t coarseness) {
  for (PlantShape& shape : job.scene.foliage[0].shapes) {
    for (std::size_t i = 0; i < shape.coarse.size(); ++i)
      shape.coarse[i].error = i < coarseness ? 1e-3F : 0.012F;
  }
  return job;
}

TEST_CASE("a crown's coarse cards are as bright as its sprays, and hide as much", "[slow]") {
  const std::string plant = GENERATE("broadleaf", "birch", "pine", "bush");
  CAPTURE(plant);
  const std::string species =
      fmt::format(R"({{"plant": "{}", "per_m2": 0.005, "height": [12, 20]}})", plant);
  const auto looks_at = [&](std::size_t coarseness) {
    Studio studio(at_coarseness(tour_of(species, 1), coarseness));
    std::vector<MeanLook> looks;
    for (const int sight : {0, 2}) {
      int frame = sight * (kRanges[0].places + kRanges[1].places + kRanges[2].places) + 10;
      looks.push_back(look_of(studio, frame, 2));
    }
    return looks;
  };
  const std::vector<MeanLook> sprays = looks_at(0);
  for (const std::size_t coarseness : {1, 2}) {
    const std::vector<MeanLook> coarse = looks_at(coarseness);
    for (std::size_t i = 0; i < sprays.size(); ++i) {
      CAPTURE(coarseness, i);
      CHECK(coarse[i].color.g / sprays[i].color.g == near(1, 0.08));
      CHECK(coarse[i].plants / sprays[i].plants == near(1, 0.1));
    }
  }
}

TEST_CASE("impostors and the far canopy have the mean colour of the same trees drawn in full",
          "[slow]") {
  const std::string species =
      GENERATE(R"({"plant": "broadleaf", "per_m2": 0.012, "height": [12, 22]})",
               R"({"plant": "conifer", "per_m2": 0.02, "height": [12, 24]})",
               R"({"plant": "pine", "per_m2": 0.015, "height": [12, 24]})",
               R"({"plant": "birch", "per_m2": 0.02, "height": [10, 20]})",
               R"({"plant": "palm", "per_m2": 0.02, "height": [10, 20]})");
  CAPTURE(species);
  Studio studio(tour_of(species, 1));
  double impostors_gap = 0;
  for (int frame = 0; const Sight& sight : kSights) {
    CAPTURE(sight.sine, sight.sun);
    const MeanLook full = look_of(studio, frame, kRanges[0].places);
    const MeanLook impostors = look_of(studio, frame, kRanges[1].places);
    const MeanLook far = look_of(studio, frame, kRanges[2].places);
    REQUIRE(impostors.drawn == near(impostors.plants, 0.01));
    REQUIRE(far.drawn == 0);
    const auto gap = [&](const MeanLook& look) {
      return glm::length(look.color - full.color) / glm::length(full.color);
    };
    CHECK(gap(impostors) < 0.25);  // A card shows one side of its tree, which may catch the sun.
    impostors_gap += gap(impostors) / double(kSights.size());
    CHECK(gap(far) < 0.1);
    CHECK(far.plants == near(full.plants, 0.1));
    CHECK(far.plants + far.ground == near(1, 1e-3));
  }
  CHECK(impostors_gap < 0.12);
}

TEST_CASE("no light comes through far plants that are solid", "[slow]") {
  Studio studio(tour_of(R"({"plant": "cactus", "per_m2": 0.01, "height": [10, 20]})", 1));
  for (const int sight : {3, 4}) {  // With the sun behind the eye, and against it.
    CAPTURE(sight);
    int frame = sight * (kRanges[0].places + kRanges[1].places + kRanges[2].places);
    const MeanLook full = look_of(studio, frame, kRanges[0].places);
    for (const Range& range : {kRanges[1], kRanges[2]})
      CHECK(look_of(studio, frame, range.places).color.g / full.color.g == near(1, 0.2));
  }
}

}  // namespace
}  // namespace seep::test
