#include "core/error.h"
#include "core/text.h"
#include "scene/json/json.h"
#include "scene/presets.h"
#include "support/support.h"

namespace seep::test {
namespace {

TEST_CASE("an unknown key is named with its place and the nearest known key") {
  CHECK(errors_of("{\n  \"wind\": {\n    \"strenght\": 1\n  }\n}") ==
        R"(scene.json:3:5: unknown key "strenght" in wind; did you mean "strength"?)");
}

TEST_CASE("every error is reported at once, in the order of the file") {
  CHECK(
      errors_of(R"({"outputs": {"rendr": {}, "wetness": {"bits": 12}},
"foliage": [{}, {"count": 1.5, "color": "green"}],
"fps": "fast", "terrain": {"size": [1, -1], "noise": {"type": "perlyn"}}})") ==
      R"(scene.json:1:14: unknown kind "rendr" in outputs; did you mean "render"? (a name of your own needs a "kind")
scene.json:1:47: outputs.wetness.bits: a PNG has 8 or 16 bits; use one of those
scene.json:2:27: foliage.1.count must be a whole number from 0 to 20000000, not 1.5
scene.json:2:41: foliage.1.color must be a colour such as "#44aa44", not "green"
scene.json:3:8: fps must be a number from 0.001 to 10000, not "fast"
scene.json:3:36: terrain.size must be a list of 2 numbers from 0.001 to 10000000 m, not [1, -1]
scene.json:3:63: terrain.noise.type cannot be "perlyn"; did you mean "perlin"?)");
}

TEST_CASE("each mistake gets one error, with its cause") {
  const auto [scene, cause] = GENERATE(table<std::string, std::string>({
      {"", "1:1: there is no JSON"},
      {"[]", "the scene must be an object"},
      {R"({"fps": 1 "seed": 2})", "1:11: expected , or }"},
      {R"({"fps": 1)", "ends too early"},
      {R"({fps: 1})", "1:2: expected a key in double quotes"},
      {R"({"fps": .5})", "1:9: expected a value"},
      {R"({"fps": 1e999})", "1:9: this number is too large"},
      {R"({,})", "1:2: expected a key"},
      {"{“fps”: 1}", "1:2: JSON needs straight double quotes"},
      {"{/* é */ \"fps\": 0}", "1:17: fps must be"},
      {"{} /* ", "needs a closing */"},
      {std::string(100'000, '['), "nest over 64 deep"},
      {"{\"fps\": 1,\n\"fps\": 2}", "2:1: fps is given twice, first on line 1"},
      {R"({"version": 2})", "install a newer Seepscape"},
      {R"({"wind": {"direction": [0, 0]}})", "cannot be all zeros"},
      {R"({"terrain": {"height": [3, 1]}})", "write [1, 3]"},
      {R"({"terrain": {"heightmap": "gone.png"}})",
       "1:27: terrain.heightmap: cannot read gone.png"},
      {R"({"terrain": {"palette": []}})", "at least one stop"},
      {R"({"terrain": {"size": 9}, "water": {"sources": [{"position": [99, 0]}]}})",
       "terrain.size"},
      {R"({"water": {"sources": [{"position": [99, 0]}]}})", "keep x from -20 to 20"},
      {R"({"water": {"sources": [{"start": 2, "end": 1}]}})", "swap them"},
      {R"({"water": {"resolution": [500, 5], "sources": [{}]}})", "try [500, 500]"},
      {R"({"water": {"edges": 1}})", R"("open" or "closed", or an object)"},
      {R"({"foliage": [{"name": "a"}, {"name": "a"}]})", "another is named"},
      {R"({"foliage": [{"density": {"noise": {}, "threshold": 1}}]})", "nowhere to grow"},
      {R"({"camera": {"position": [1, 2, 3], "look_at": [1, 2, 3]}})", "the same point"},
      {R"({"camera": {"orbit": {}, "flight": {}}})", "give only one of"},
      {R"({"camera": {"keys": [{"time": 2}, {"time": 1}]}})", "keys go in order"},
      {R"({"camera": {"view_height": 2}})", "orthographic"},
      {R"({"sun": {"time_of_day": "17:30"}})", R"(not "17:30"; write 17.5)"},
      {R"({"sun": {"toward": [1, 1, 1], "time_of_day": 9}})", "not both"},
      {R"({"sun": {"toward": [1, 1, 1], "keys": [{"time_of_day": 9}]}})", "not both"},
      {R"({"sun": {"keys": [{"time": 1, "strength": 1}, {"time": 0}]}})", "keys go in order"},
      {R"({"sky": {"fog": 9}})", "use sky.visibility"},
      {R"({"terrain": {"crags": 9}})", "use terrain.materials.crags"},
      {R"({"rain": 9})", "use water.rain"},
      {R"({"outputs": {"render": {"size": "1280x720"}}})", "write [1280, 720]"},
      {R"({"water": {"rain": true}})", "write [{}] for one"},
      {R"({"outputs": {"render": {"width": 1280}}})", R"(use "size")"},
      {R"({"sky": {"fog_height": 9}})", "needs a \"visibility"},
      {R"({"outputs": {"mask_pass": {"of": "sky", "species": "grass"}}})", "remove one"},
      {R"({"outputs": {}})", "there are none"},
      {R"({"outputs": {"../a": {"kind": "height"}}})", "use only letters"},
      {R"({"outputs": {"height": {"path": "a/../../#.png"}}})", "leads out of the output folder"},
      {R"({"outputs": {"height": {"path": "/#.png"}}})", "leads out of the output folder"},
      {R"({"outputs": {"height": {"path": "a.png"}}})", "needs ####"},
      {R"({"outputs": {"height": {"path": "#.jpg"}}})", "must end in .png"},
      {R"({"outputs": {"height": {"path": "#.png"}, "normal": {"path": "./##.png"}}})",
       "same files"},
      {R"({"outputs": {"density": {"species": "gras"}}})", R"(did you mean "grass"?)"},
      {R"({"outputs": {"render": {"format": "jpeg", "transparent": true}}})",
       "cannot be transparent"},
  }));
  const std::string errors = errors_of(scene);
  CHECK_THAT(errors, Catch::StartsWith("scene.json:") && Contains(cause) && !Contains("\n"));
}

TEST_CASE("comments, trailing commas, a BOM and whole numbers with a point are accepted") {
  const Job job = job_of(
      "\xEF\xBB\xBF// a, ]\r\n{\"frames\": 1e2, /* } */ \"foliage\": "
      "[{\"name\": \"a//b,]\\\"\", \"count\": 30.0,},], // end\r\n}");
  CHECK(job.scene.frames == 100);
  CHECK(job.scene.foliage.at(0).name == "a//b,]\"");
  CHECK(job.scene.foliage[0].count == 30);
}

TEST_CASE("an empty scene is the starter landscape, and a scene with terrain is only that") {
  const Job empty = job_of("{}", {"outputs.render.size=[64,36]"});
  CHECK_FALSE(empty.scene.foliage.empty());
  CHECK_FALSE(empty.scene.water.sources.empty());
  CHECK(empty.outputs.size() == 3);
  const Job bare = job_of(R"({"terrain": {"size": [200, 100]}})");
  CHECK(bare.scene.foliage.empty());
  CHECK(bare.outputs.size() == 2);
  CHECK(bare.scene.terrain.area.origin == dvec2(-100, -50));
  CHECK(bare.scene.water.resolution == ivec2(512, 256));
}

TEST_CASE("an override changes, adds, appends and removes") {
  const Job job = job_of(R"({"fps": 5, "foliage": [{"count": 1}]})",
                         {"foliage.0.count=7", "foliage.1.color=#ff0000", "terrain.slope=[-0.3,0]",
                          "terrain.noise.type=p5", "terrain.slope.1=2", "fps=null"});
  CHECK(job.scene.foliage.at(0).count == 7);
  CHECK(to_hex(*job.scene.foliage.at(1).color) == "#ff0000");
  CHECK(job.scene.terrain.slope == dvec2(-0.3, 2));
  CHECK(job.scene.terrain.noise.type->name == "p5");
  CHECK(job.scene.fps == 30);
}

TEST_CASE("a bad --set is blamed on the flag") {
  const auto [assignment, cause] = GENERATE(table<std::string, std::string>({
      {"wind.strenght=1", "did you mean"},
      {"fps=fast", "must be a number"},
      {"fps", "write a dotted path"},
      {"wind..speed=1", "write a dotted path"},
      {"fps.x=1", "has no parts"},
      {"foliage.5.count=1", "a number from 0 to 1"},
      {"wind.layers.0.weight=1", "has no list wind.layers"},
      {"terrain.size=[1,", "ends too early"},
  }));
  CHECK_THAT(errors_of(R"({"fps": 5, "foliage": [{}]})", {assignment}),
             Catch::StartsWith("--set " + assignment + ": ") && Contains(cause));
}

TEST_CASE("palette stops may come in any order") {
  const Job job = job_of(
      R"({"terrain": {"palette": [{"at": 0.75, "color": "#fff"}, {"at": 0.25, "color": "#000"}]}})");
  CHECK(job.scene.ground.palette->face_color(0.375).srgb == vec3(0.25));
}

TEST_CASE("every preset is valid, with no warning", "[slow]") {
  for (const EmbeddedFile& preset : presets()) {
    CHECK(preset.text.starts_with("// "));
    CHECK(job_of(preset.text).warnings.empty());
  }
}

TEST_CASE("damaged scenes are read or refused with a place, and never crash") {
  Random random(6);
  int refused = 0;
  for (int trial = 0; trial < 300; ++trial) {
    std::string text = R"({"fps": 5, /* c */ "terrain": {"size": [4, 2e1], "palette": "neon",},
      "foliage": [{"name": "a\"b"}], "outputs": {"a": {"kind": "height", "path": "x/#.png"}}})";
    constexpr std::string_view kDamage = "{}[],:\"\\/*-e0 \n\xff";
    text[random.bits() % text.size()] = kDamage[random.bits() % kDamage.size()];
    if (trial % 3 == 0) text.resize(random.bits() % text.size());
    const std::string errors = errors_of(text);
    refused += int(!errors.empty());
    CHECK((errors.empty() || errors.starts_with("scene.json:")));
  }
  CHECK(refused > 150);
}

}  // namespace
}  // namespace seep::test
