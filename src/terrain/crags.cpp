#include "terrain/crags.h"

#include "core/random.h"
#include "terrain/horizon.h"

namespace seep {
namespace {

constexpr int kOctaves = Crags::kOctaves;
constexpr float kOctaveRatio = 3.1F;
/// A block starts to show, and is whole, once it is this many vertices wide.
constexpr vec2 kVerticesInABlock{2.5F, 5};
/// One on another is whole later. Too few vertices round it, and would turn flat faces into lumps.
constexpr vec2 kVerticesInAChip{4.5F, 12};
/// Smaller ones are later again, since the shader has sharper faces of their size.
constexpr vec2 kVerticesInASpall{7, 16};
/// The width of the wall between two blocks, as a share of theirs, and in vertices.
constexpr float kThinnestWall = 0.08F;
constexpr float kVerticesInAWall = 1.9F;
/// For each octave: how tall its blocks are, and how far their tops are turned to the level.
constexpr std::array<float, kOctaves> kHeights{0.8F, 0.85F, 0.9F, 0.9F, 0.85F, 0.7F};
constexpr std::array<float, kOctaves> kLedges{0.4F, 0.35F, 0.45F, 0.5F, 0.4F, 0.3F};
/// And how tall, against that, are the next octave's blocks on the smoothest of its own.
constexpr std::array<float, kOctaves> kLeastShattered{0.55F, 0.25F, 0.85F, 0.85F, 0.85F, 0.85F};
constexpr float kDriftThinning = 60;   ///< On a crag, by its rise over their size.
constexpr float kUpwardShare = 0.65F;  ///< Of a rise, roughly. The rest is out from the slope.
constexpr int kLattice = 16;
constexpr int kBlurs = 4;  ///< Of the exposure.

struct Block {
  vec3 middle;  ///< From its corner of the lattice.
  float lift;
  vec3 tilt;
  float tone;
};

const std::vector<Block>& blocks() {
  static const std::vector<Block> all = [] {
    Random random(5);
    const auto within = [&](double reach) { return float(random.uniform(-reach, reach)); };
    std::vector<Block> made(std::size_t(kLattice) * kLattice * kLattice);
    for (Block& block : made) {
      block = {{within(0.36), within(0.36), within(0.36)},
               within(0.2),
               {within(0.45), within(0.3) - 0.7F, within(0.45)},
               within(1)};
    }
    return made;
  }();
  return all;
}

float shown_at(float vertices, int octave) {
  const vec2 range =
      std::array{kVerticesInABlock, kVerticesInAChip, kVerticesInASpall}[std::min(octave, 2)];
  return glm::smoothstep(range.x, range.y, vertices);
}

/// The rise, the hollow and the tone. Lengths are in blocks.
vec3 one_octave(vec3 point, const glm::mat3& joints, glm::ivec3 shift, float ledge, float wall) {
  constexpr float kWideWall = 0.5F;
  const vec3 place = joints * point;
  const vec3 corner = glm::floor(place);
  const vec3 share = place - corner;
  const Block* lattice = blocks().data();
  std::array<float, 8> distances{};
  std::array<vec2, 8> values{};
  for (int i = 0; i < 8; ++i) {
    const glm::ivec3 step(i & 1, i >> 1 & 1, i >> 2);
    const glm::ivec3 cell = glm::ivec3(corner) + step + shift;
    const glm::ivec3 wrapped = (cell + (cell.y >> 4) * 5 + (cell.x >> 4) * 7) & (kLattice - 1);
    const Block& block = lattice[(wrapped.z * kLattice + wrapped.y) * kLattice + wrapped.x];
    const vec3 from_corner = share - vec3(step);
    const vec3 offset = from_corner - block.middle;
    // A block gives way before it leaves the eight that are looked at.
    const vec3 room = 1.001F - glm::abs(from_corner);
    distances[i] = glm::dot(offset, offset) + 0.01F / std::min({room.x, room.y, room.z});
    values[i] = {block.lift + glm::dot(block.tilt, offset * vec3(1, ledge, 1)), block.tone};
  }
  const float nearest = std::ranges::min(distances);
  const auto blended = [&](float width) {
    vec3 sum(0);
    for (int i = 0; i < 8; ++i) {
      const float weight = std::max(1 - (distances[i] - nearest) / (1.6F * width), 0.0F);
      sum += weight * weight * vec3(values[i], 1);
    }
    return vec2(sum) / sum.z;
  };
  const vec2 sharp = blended(wall);
  const float worn = blended(wall + kWideWall).x;
  // Where the ground only grazes a high block, that would stand as a spike.
  const float rise = std::min(sharp.x, glm::mix(worn, sharp.x, 0.55F) + 0.13F);
  return {rise, 6 * (worn - rise), sharp.y};
}

/// How far the bed at a height stands out. Lengths are in blocks, and it has a `wall` to the next.
float ledge_at(float height, float wall) {
  constexpr float kBedsInABlock = 2.3F;
  const float beds = kBedsInABlock * height;
  const auto out = [&](int above) {
    return blocks()[std::size_t(int(std::floor(beds)) + above) % blocks().size()].lift;
  };
  const float past = std::min(kBedsInABlock * std::max(wall, 0.04F), 1.0F);
  return 0.7F * glm::mix(out(0), out(1), std::max(glm::fract(beds) - 1 + past, 0.0F) / past);
}

/// Each octave's joints run another way. Rock that is `bedded` has flat blocks, which dip a little,
/// and other rock has tall ones, which lean. The broadest stand as buttresses in either.
glm::mat3 joints_of(int octave, float bedded) {
  const float turn = 0.5F + 0.85F * float(octave);
  const vec2 way(std::cos(turn), std::sin(turn));
  const vec3 up =
      glm::mix(vec3(0.3F * way.y, 0.55F, 0.3F * way.x), vec3(0.15F, 1.35F, 0.1F), bedded);
  const float dip = glm::mix(0.4F, 0.12F, bedded);
  return {vec3(way.x, dip, -way.y), up, vec3(way.y, -0.08F, way.x)};
}

/// Of ground that is so many times as steep as the least cliff.
float exposure_of(float steep) {
  return glm::smoothstep(0.6F, 1.25F, steep) + 0.35F * glm::smoothstep(1.25F, 2.4F, steep);
}

/// How far a vertex stands over the ground that is a reach from it, as a share of that reach.
float bulge_at(const HeightField& field, ivec2 vertex, float reach) {
  const Grid<float>& heights = field.heights;
  const ivec2 room = glm::min(vertex, heights.size() - 1 - vertex);
  const ivec2 cells = glm::min(ivec2(glm::ceil(double(reach) / field.spacing())), room);
  const float around =
      heights(vertex.x - cells.x, vertex.y) + heights(vertex.x + cells.x, vertex.y) +
      heights(vertex.x, vertex.y - cells.y) + heights(vertex.x, vertex.y + cells.y);
  return (heights[vertex] - around / 4) / reach;
}

}  // namespace

Crags::Crags(const GroundParams& ground, const TerrainParams& terrain)
    : size_(terrain.moves() || !ground.has_materials() ? 0 : float(ground.crags)),
      cliff_(float(std::tan(to_radians(ground.rock_slope_degrees)))),
      bedded_(ground.bedded_share()),
      on_block_(terrain.border == Border::block),
      dunes_(terrain.dunes),
      seed_(ground.seed) {
  for (int octave = 0; octave < kOctaves; ++octave)
    joints_[octave] = joints_of(octave, octave < 2 ? 0.15F * bedded_ : bedded_);
  const double fray = fray_of(terrain);
  if (ground.snow_above) bare_heights_ = {*ground.snow_above - 3 * fray, *ground.snow_above - fray};
}

float Crags::coarsest_spacing() const {
  return size_ / kVerticesInABlock.x;
}

float Crags::finest_spacing() const {
  return size_ / std::pow(kOctaveRatio, kOctaves - 1.0F) * kThinnestWall / kVerticesInAWall;
}

float Crags::rise_within(float spacing) const {
  return std::min(1.3F * size_, 1.5F * kVerticesInASpall.y * spacing);
}

float Crags::exposure_at(const HeightField& field, ivec2 vertex) const {
  const Grid<float>& heights = field.heights;
  const ivec2 before = glm::max(vertex - 1, 0);
  const ivec2 after = glm::min(vertex + 1, heights.size() - 1);
  if (on_block_ && after - before != ivec2(2)) return 0;
  const vec2 behind(heights(before.x, vertex.y), heights(vertex.x, before.y));
  const vec2 ahead(heights(after.x, vertex.y), heights(vertex.x, after.y));
  // A crest is level, but as bare as the steeper of its sides, unless a bed caps it.
  const vec2 slope = glm::max(glm::abs(ahead - behind) / vec2(after - before),
                              (1 - bedded_) * (heights[vertex] - glm::min(behind, ahead))) /
                     vec2(field.spacing());
  const float steep = glm::length(slope) / cliff_;
  float exposure = exposure_of(steep) * above_dunes(dunes_, heights[vertex]);
  if (bare_heights_) {
    const auto high = float(std::clamp(bare_heights_->fraction(heights[vertex]), 0.0, 1.0));
    // Up there rock stands on the ribs, and scree or snow fills the hollows between them.
    const float rib = glm::smoothstep(-0.05F, 0.035F, bulge_at(field, vertex, 0.8F * size_));
    const float sheer = glm::smoothstep(1.1F, 1.6F, steep);
    exposure = glm::mix(exposure,
                        std::max(exposure, 0.3F + 0.4F * std::min(steep, 1.0F)) *
                            glm::mix(0.3F + 0.7F * sheer, 1.0F, rib),
                        high);
  }
  if (field.banks)
    exposure *= glm::smoothstep(0.1F, 0.6F, (*field.banks)[vertex].from_edge / size_);
  return exposure;
}

Grid<float> Crags::exposure(const HeightField& field) const {
  const ivec2 size = field.heights.size();
  const Grid<float> own = make_grid(size, [&](int x, int z) { return exposure_at(field, {x, z}); });
  Grid<float> around = own;
  for (int pass = 0; pass < kBlurs; ++pass) around = blurred(std::move(around));
  // One steep vertex among gentle ones would stand as a horn.
  return make_grid(size, [&](int x, int z) { return std::min(own(x, z), around(x, z)); });
}

vec3 Crags::way_at(const std::function<float(dvec2)>& ground, dvec2 place) const {
  constexpr float kLean = 0.8F;
  // Over less, the two sides of a gully would be pushed through each other.
  const double reach = 0.35 * size_;
  const auto rise = [&](dvec2 step) { return ground(place + step) - ground(place - step); };
  return normal_of(kLean * vec2(rise({reach, 0}), rise({0, reach})) / float(2 * reach));
}

float Crags::snowy_at(float height) const {
  return bare_heights_ ? glm::smoothstep(1.7F, 2.6F, float(bare_heights_->fraction(height))) : 0;
}

float Crags::drift_at(vec3 point, float spacing) const {
  constexpr float kLength = 2.3F;   // Of a drift, over its width.
  constexpr float kHeight = 0.42F;  // Likewise.
  const float snowy = snowy_at(point.y);
  float height = 0;
  float width = size_ / (kOctaveRatio * kOctaveRatio);
  for (int octave = 0; snowy > 0 && octave < 3; ++octave, width /= kOctaveRatio) {
    const float shown = shown_at(width / spacing, 0);
    if (shown == 0) break;
    const vec3 place(point.x + 0.4F * point.z, 0, (point.z - 0.4F * point.x) / kLength);
    const float wall = std::max(0.3F, kVerticesInAWall * spacing / width);
    height += shown * kHeight * width *
              (0.2F + one_octave(place / width, joints_[octave], glm::ivec3(octave), 0, wall).x);
  }
  return snowy * std::max(height, 0.0F);
}

Outcrop Crags::at(vec3 point, float exposure, float spacing) const {
  if (exposure <= 0) return {};
  Outcrop sum;
  float size = size_;
  float shattered = 1;                               // Some blocks are smooth slabs.
  float height = size_ * 0.17F * (exposure - 0.8F);  // Below 0, the blocks lie under scree.
  for (int octave = 0; octave < kOctaves; ++octave, size /= kOctaveRatio) {
    const float shown = shown_at(size / spacing, octave);
    if (shown == 0) break;
    const vec3 one =
        one_octave(point / size, joints_[octave], glm::ivec3(int(seed_ % 4099) + 5 * octave),
                   kLedges[octave], std::max(kThinnestWall, kVerticesInAWall * spacing / size));
    height += shown * kHeights[octave] * shattered * size * one.x;
    if (octave > 1 && bedded_ > 0)
      height += shown * bedded_ * size *
                ledge_at((point.y + kUpwardShare * height) / size + 0.3F * one.z,
                         1.5F * kVerticesInAWall * spacing / size);
    // No scree lies on a cliff, so there the smaller blocks are never all buried.
    const float floor = size * glm::mix(-0.6F, 0.05F, glm::smoothstep(0.7F, 1.0F, exposure));
    if (octave + 1 < kOctaves) height = std::max(height, floor * shown + (shown - 1) * size);
    sum.hollow += shown * kHeights[octave] * shattered * one.y;
    shattered = glm::mix(kLeastShattered[octave], 1.05F, glm::smoothstep(-0.4F, 0.6F, one.z));
    // A smooth one that only just shows through the turf would be an oval.
    if (octave == 0)
      shattered = glm::mix(1.3F, shattered, glm::smoothstep(0.0F, 0.15F, height / size));
    sum.tone += shown * 0.6F * one.z;
  }
  sum.rise = std::max(height, 0.0F) * std::min(2.2F * exposure, 0.85F);
  // On gentle ground it ends in a low wall, or it would seem poured, and grass would pierce it.
  const float lip = std::min(0.02F * size_, 0.45F) * (1 - glm::smoothstep(0.6F, 0.9F, exposure)) *
                    (1 - snowy_at(point.y));
  const float clear = std::max(sum.rise - 0.25F * lip, 0.0F);
  sum.bare = glm::smoothstep(0.0F, 0.0015F * size_ + 0.15F * spacing, clear);
  sum.rise = clear + lip * glm::smoothstep(0.0F, 0.06F * lip + kVerticesInAWall * spacing, clear);
  sum.hollow *= sum.bare;
  // None lie where it is too steep for snow, or they would bury the scree.
  const float drifted = std::min(4 * exposure, 1 - glm::smoothstep(0.56F, 0.68F, exposure));
  sum.rise += drift_at(point, spacing) * drifted / (1 + kDriftThinning * sum.rise / size_);
  return sum;
}

bool Crags::stands_over(vec3 point, float slope_degrees) const {
  constexpr float kThickest = 1;  // In metres. A tree may root in the cracks of less.
  if (!exist()) return false;
  const auto steep = float(std::tan(to_radians(slope_degrees))) / cliff_;
  return at(point, exposure_of(steep) * above_dunes(dunes_, point.y), size_ / 60).rise > kThickest;
}

float Crags::rise_around(const HeightField& field, const Grid<float>& exposures,
                         dvec2 point) const {
  constexpr int kTaps = 72;
  constexpr double kStep = 2;        // In metres.
  constexpr float kSlabRise = 0.4F;  // Likewise. Larger slabs make way for the eye.
  const auto ground = [&](dvec2 place) { return height_at(field, place); };
  // What stands over the point may have its foot as far up the slope as this.
  const vec3 way = way_at(ground, point);
  const dvec2 uphill = -0.5 * size_ * dvec2(way.x, way.z);
  float highest = 0;
  for (int tap = 0; tap < kTaps; ++tap) {
    const dvec2 place = point + uphill * (double(tap) / kTaps) +
                        kStep * std::sqrt(glm::fract(0.7549 * tap)) *
                            dvec2(std::cos(2.4 * tap), std::sin(2.4 * tap));
    const float exposed = sample_vertices(exposures, field.area.fraction(place));
    if (exposed == 0) continue;
    const vec3 foot(place.x, ground(place), place.y);
    const float rise = at(foot, exposed, finest_spacing()).rise;
    const vec3 top = foot + (rise + std::min(0.4F * rise, kSlabRise)) * way_at(ground, place);
    const double past = std::max(glm::distance(dvec2(top.x, top.z), point) - kStep, 0.0);
    highest = std::max(highest, float(top.y - ground({top.x, top.z}) - 4 * past));
  }
  return highest;
}

const Grid<float>& Crags::still_exposure(const TerrainParams& terrain, std::size_t patch) const {
  return terrain.kept->exposures[patch].get([&] { return exposure(still_field(terrain, patch)); });
}

double crag_rise(const GroundParams& ground, const TerrainParams& terrain, dvec2 point) {
  const Crags crags(ground, terrain);
  if (!crags.exist()) return 0;
  const std::size_t patch = still_patch_at(terrain, point);
  return crags.rise_around(still_field(terrain, patch), crags.still_exposure(terrain, patch),
                           point);
}

double footing_height(const GroundParams& ground, const TerrainParams& terrain, dvec2 point,
                      double time) {
  // It is a quadratic B-spline, whose knots are near enough that each has the point within a step.
  constexpr double kKnotGap = 1.2;
  const dvec2 nearest = glm::round(point / kKnotGap);
  const dvec2 off = point / kKnotGap - nearest;
  const std::array weights{(0.5 - off) * (0.5 - off) / 2.0, 0.75 - off * off,
                           (0.5 + off) * (0.5 + off) / 2.0};
  double height = ground_height(terrain, point, time);
  for (int i = 0; i < 9; ++i) {
    const ivec2 knot(i % 3, i / 3);
    height += weights[knot.x].x * weights[knot.y].y *
              crag_rise(ground, terrain, kKnotGap * (nearest + dvec2(knot - 1)));
  }
  return height;
}

}  // namespace seep
