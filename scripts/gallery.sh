#!/bin/bash
# Makes the README's pictures again, in samples/.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/packages.sh gallery
scripts/build.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p samples

# still PRESET FRAME WIDTH HEIGHT
still() {
  build/seepscape run "configs/$1.json" -o "$scratch" --frames "$2" --only render --quiet \
    --set "outputs.render.size=[$3,$4]" --set outputs.render.quality=high \
    --set "outputs.render.path=$1_#.jpg" --set outputs.render.jpeg_quality=88
  mv "$scratch/$1_$2.jpg" "samples/$1.jpg"
}
still lake 0 1440 720
still spring 0 960 540
still meadow 30 960 540
still valley 0 960 540
still forest 0 960 540
still alpine 0 960 540
still desert 0 960 540
still wetland 0 960 540
still flight 0 960 540
still tide 20 960 540
still courtyard 130 960 540
still watering 125 960 540
still storm 30 960 540
still bank 170 960 540

build/seepscape run configs/puddle.json --video samples/drying.gif --no-frames --quiet \
  --set fps=10 --set frames=64 --set camera.orbit=null \
  --set 'outputs.render.size=[480,270]' --set outputs.render.quality=high
build/seepscape run configs/lake.json --video samples/lake.gif --no-frames --quiet \
  --set fps=12.5 --set frames=24 --set camera.orbit=null \
  --set 'outputs.render.size=[600,300]' --set outputs.render.samples=6
