#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "io/image/image_reader.h"
#include "io/mesh/model.h"
#include "io/text/json_writer.h"
#include "support/support.h"
#include "world/world.h"

namespace seep::test {
namespace {

/// Plays a GLB by the specification, with no library.
class Player {
 public:
  explicit Player(const Path& file) : bytes_(read_file(file)) {
    std::uint32_t length = 0;
    std::memcpy(&length, &bytes_[12], 4);
    json = Json::parse(bytes_.substr(20, length));
    bytes_.erase(0, 28 + length);
    for (int node = 0; node < std::ssize(json["nodes"]); ++node) {
      for (const int child : json["nodes"][node].value("children", Json::array()))
        parents_[child] = node;
    }
  }

  [[nodiscard]] int node_named(const std::string& name) const {
    const Json& nodes = json["nodes"];
    const auto found =
        std::ranges::find_if(nodes, [&](const Json& node) { return node["name"] == name; });
    REQUIRE(found != nodes.end());
    return int(found - nodes.begin());
  }

  [[nodiscard]] std::string view(int index) const {
    const Json& place = json["bufferViews"][index];
    return bytes_.substr(place.value("byteOffset", 0), place["byteLength"]);
  }

  template <class Value>
  [[nodiscard]] std::vector<Value> values(int index) const {
    const std::string bytes = view(json["accessors"][index]["bufferView"]);
    std::vector<Value> all(bytes.size() / sizeof(Value));
    std::memcpy(static_cast<void*>(all.data()), bytes.data(), all.size() * sizeof(Value));
    return all;
  }

  /// What an animated property of a node is at a frame, if it is animated.
  template <class Value>
  [[nodiscard]] std::optional<Value> animated(int node, const std::string& path, int frame) const {
    for (const Json& channel : json["animations"][0]["channels"]) {
      if (channel["target"]["node"] == node && channel["target"]["path"] == path)
        return values<Value>(json["animations"][0]["samplers"][int(channel["sampler"])]["output"])
            .at(frame);
    }
    return std::nullopt;
  }

  [[nodiscard]] glm::mat4 place_of(int node, int frame) const {
    const auto property = [&]<class Vector>(const std::string& path, Vector value) {
      const Json given = json["nodes"][node].value(path, Json::array());
      for (int i = 0; i < std::ssize(given); ++i) value[i] = given[i];
      return animated<Vector>(node, path, frame).value_or(value);
    };
    const glm::mat4 own =
        matrix_of(property("translation", vec3(0)), property("rotation", vec4(0, 0, 0, 1)),
                  property("scale", vec3(1)));
    return parents_.contains(node) ? place_of(parents_.at(node), frame) * own : own;
  }

  /// The matrix of every instance.
  [[nodiscard]] std::vector<glm::mat4> plants_at(int frame) const {
    std::vector<glm::mat4> plants;
    for (int node = 0; node < std::ssize(json["nodes"]); ++node) {
      const Json attributes = json["nodes"][node].value(
          "/extensions/EXT_mesh_gpu_instancing/attributes"_json_pointer, Json());
      if (attributes.is_null()) continue;
      const glm::mat4 clump = place_of(node, frame);
      const auto turns = values<vec4>(attributes["ROTATION"]);
      const auto scales = values<vec3>(attributes["SCALE"]);
      for (std::size_t i = 0; const vec3 root : values<vec3>(attributes["TRANSLATION"])) {
        plants.push_back(clump * matrix_of(root, turns[i], scales[i]));
        ++i;
      }
    }
    return plants;
  }

  Json json;

 private:
  static glm::mat4 matrix_of(vec3 move, vec4 turn, vec3 scale) {
    return glm::translate(glm::mat4(1), move) *
           glm::mat4_cast(glm::quat(turn.w, turn.x, turn.y, turn.z)) *
           glm::scale(glm::mat4(1), scale);
  }

  std::string bytes_;
  std::map<int, int> parents_;
};

constexpr std::string_view kWindyShot =
    R"({"frames": 12, "fps": 6, "terrain": {"size": [20, 20], "resolution": 33, "height": [0, 3], "border": "block"},
  "wind": {"strength": 0.3}, "foliage": [{"count": 60, "height": [1, 2]}], "flocks": [{"name": "=rooks, \"a\"", "count": 3}],
  "objects": [{"name": "ball", "shape": "sphere", "keys": [{"time": 0, "position": [0, 4, 0]}, {"time": 2, "position": [3, 5, 1]}]}],
  "camera": {"orbit": {}, "shake": {"position": {"amplitude": 0.2}}}, "sun": {"keys": [{"time": 0, "time_of_day": 9}, {"time": 2, "time_of_day": 15}]},
  "outputs": {"scene": {}, "camera": {}}})";

TEST_CASE("a scene's GLB moves its plants, objects, birds, camera and sun as its frames do") {
  const Scratch folder;
  run_in(folder, kWindyShot);
  const Player glb(folder / "scene/scene.glb");
  const Job job = job_of(kWindyShot);
  const int number = GENERATE(0, 7);
  const Frame frame = World(job.scene, {.foliage = true, .flocks = true}).frame(number);
  const auto point_of = [&](const std::string& name, vec4 point) {
    return dvec3(glb.place_of(glb.node_named(name), number) * point);
  };
  CHECK(glm::distance(point_of("ball", {0, 0, 0, 1}), frame.objects[0].position) < 1e-5);
  CHECK(glm::distance(point_of("camera", {1, 2, -3, 1}), frame.camera.pose.place({1, 2, -3})) <
        1e-4);
  CHECK(glm::distance(point_of("sun", {0, 0, 1, 0}), frame.weather.toward_sun) < 1e-5);

  const std::string bird = "'=rooks,_\"a\"_2";
  const Json& wings =
      glb.json["meshes"][int(glb.json["nodes"][glb.node_named(bird)]["mesh"])]["primitives"][0];
  vec3 tip = glb.values<vec3>(wings["attributes"]["POSITION"])[10];
  for (int i = 0; i < 4; ++i)
    tip += glb.animated<vec4>(glb.node_named(bird), "weights", number).value()[i] *
           glb.values<vec3>(wings["targets"][i]["POSITION"])[10];
  CHECK(glm::distance(point_of(bird, {tip, 1}),
                      dvec3(frame.birds->at(0).mesh.positions.at(2 * 18 + 10))) < 1e-4);

  const std::vector<glm::mat4> instances = glb.plants_at(number);
  REQUIRE(instances.size() == 60);
  float most_lean = 0;
  for (const Plant& plant : frame.foliage->at(0).plants) {
    const glm::mat4 own = std::ranges::min(instances, {}, [&](const glm::mat4& each) {
      return glm::distance(vec3(each[3]), plant.root);
    });
    CHECK(glm::distance(vec3(own[3]), plant.root) < 1e-4);
    // The straight stem that is nearest to a parabola reaches three quarters as far.
    const vec2 lean =
        0.75F * wind_vectors(frame.wind, std::array{vec2(plant.root.x, plant.root.z)})[0];
    CHECK(glm::distance(vec3(own[1]) / plant.scale.y, vec3(lean.x, 1, lean.y)) < 1e-3);
    CHECK(glm::distance(vec3(own[0]) / plant.scale.x, vec3(plant.facing.x, 0, -plant.facing.y)) <
          1e-3);
    most_lean = std::max(most_lean, glm::length(lean));
  }
  CHECK(most_lean > 0.02);
}

TEST_CASE("in a scene's GLB, clumps of grass sway on a slope and keep their roots") {
  const Scratch folder;
  run_in(folder, kWindyShot, "0", {"foliage.0.count=5000", "terrain.slope=[0.5,0.2]"});
  const Player glb(folder / "scene/scene.glb");
  const std::vector<glm::mat4> before = glb.plants_at(0);
  const std::vector<glm::mat4> after = glb.plants_at(9);
  REQUIRE(after.size() == 5000);
  float roots = 0;
  float tips = 0;
  for (std::size_t i = 0; i < after.size(); ++i) {
    roots += glm::distance(after[i][3], before[i][3]);
    tips += glm::distance(after[i][1], before[i][1]);
  }
  CHECK(tips > 0.05 * 5000);
  CHECK(roots < 0.03 * tips);
}

TEST_CASE("a scene's GLB keeps to max_plants, with all the grass nearby and ever less further off",
          "[slow]") {
  const Scratch folder;
  run_in(folder,
         R"({"frames": 2, "terrain": {"size": [100, 100], "resolution": 9, "height": 0}, 
    "foliage": [{"per_m2": 10}], "camera": {"position": [0, 2, 0], "look_at": [0, 0, -1e-3]}, "outputs": {"scene": {"max_plants": 8000}}})");
  const std::vector<glm::mat4> plants = Player(folder / "scene/scene.glb").plants_at(0);
  const auto per_m2 = [&](double from, double to) {
    return double(
               std::ranges::count_if(plants,
                                     [&](const glm::mat4& plant) {
                                       return Interval{from, to}.holds(glm::length(vec3(plant[3])));
                                     })) /
           (kPi * (to * to - from * from));
  };
  CHECK(plants.size() <= 8000);
  CHECK(plants.size() > 6000);
  CHECK(per_m2(0, 5) == near(10, 0.6));
  // A square that held them all would end 14 m off.
  CHECK(per_m2(28, 32) == near(per_m2(14, 16) / 4, 0.1));
  CHECK(per_m2(28, 32) > 0.3);
}

TEST_CASE("from the air, a scene's GLB has the grass in view, and the rest painted on its ground",
          "[slow]") {
  const Scratch folder;
  run_in(folder, R"({"frames": 2, "terrain": {"size": [400, 400], "resolution": 9, "height": 0,
      "materials": {"grass_cover": 0, "soil": "#4040c0"}},
    "foliage": [{"per_m2": 400, "color": "#c04040"}], "outputs": {"scene": {"max_plants": 4000, "horizon": false}},
    "camera": {"position": [0, 100, 0], "look_at": [0, 0, -100], "fov": 30}})");
  const Player player(folder / "scene/scene.glb");
  const std::vector<glm::mat4> plants = player.plants_at(0);
  vec3 mean(0);
  for (const glm::mat4& plant : plants) mean += vec3(plant[3]) / float(plants.size());
  CHECK(mean.z == near(-100 * std::tan(to_radians(30)), 3));  // The foot of the picture.

  folder.add("ground.jpg", player.view(player.json["images"][0]["bufferView"]));
  const vec4 far_corner = read_image(folder / "ground.jpg").rgba(5, 5);
  CHECK(far_corner.r > 1.5 * far_corner.b);
}

TEST_CASE("a scene's GLB is the same from any frames, shards and resume, and has samplers",
          "[slow]") {
  const Scratch folder;
  folder.add("scene.json", kWindyShot);
  REQUIRE(shell(folder,
                "seepscape run scene.json -o whole && seepscape run scene.json -o some --frames 5 "
                "--threads 1 && "
                "for k in 3 1 2; do seepscape run scene.json -o parts --shard $k/3 --resume; done")
              .code == 0);
  CHECK(files_under(folder / "parts") == files_under(folder / "whole"));
  CHECK(read_file(folder / "some/scene/scene.glb") == read_file(folder / "whole/scene/scene.glb"));
  const Player glb(folder / "whole/scene/scene.glb");
  CHECK(glb.json["samplers"].size() == glb.json["textures"].size());
  CHECK(read_model(folder / "whole/scene/scene.glb").mesh.parts.size() == 4);
}

TEST_CASE(
    "in a scene's GLB, land that scrolls slides, and land that evolves ends in its last shape") {
  const Scratch folder;
  const std::string scene =
      R"({"frames": 40, "terrain": {"resolution": 17, "noise": {}}, "outputs": {"scene": {"horizon": false}}})";
  run_in(folder, scene, "0", {"terrain.noise.scroll=[3,0]"});
  const Player sliding(folder / "scene/scene.glb");
  CHECK(sliding.place_of(sliding.node_named("terrain"), 30)[3].x ==
        near(job_of(scene, {"terrain.noise.scroll=[3,0]"}).scene.terrain.travel(1).x, 1e-5));

  run_in(folder, scene, "0", {"terrain.noise.evolve=1"});
  const Player evolving(folder / "scene/scene.glb");
  const Json& land = evolving.json["meshes"][0]["primitives"][0];
  const auto weights =
      evolving.animated<std::array<float, 30>>(evolving.node_named("terrain"), "weights", 39)
          .value();
  float height = evolving.values<vec3>(land["attributes"]["POSITION"])[100].y;
  for (std::size_t i = 0; i < weights.size(); ++i)
    height += weights[i] * evolving.values<vec3>(land["targets"][i]["POSITION"])[100].y;
  CHECK(height == near(make_terrain(job_of(scene, {"terrain.noise.evolve=1"}).scene.terrain, 1.3)
                           .heights.values()[100],
                       1e-5));
}

}  // namespace
}  // namespace seep::test
