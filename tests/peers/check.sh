#!/bin/bash
# Has other programs read what Seepscape writes: jsonschema its schema, assimp its meshes, and
# a linter its completion, as installed.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

build/seepscape schema >"$scratch/schema.json"
/usr/bin/python3 tests/peers/check_schema.py "$scratch/schema.json" configs/*.json docs/*.md

build/seepscape run configs/spring.json -o "$scratch" --frames 0 --quiet \
  --set 'terrain={"resolution": [11, 6]}' --set 'water=null' --set 'foliage=[{"count": 30}]' \
  --set 'outputs={"terrain_mesh": {}, "foliage_mesh": {}, "binary": {"kind": "terrain_mesh", "format": "glb"}}'
expect_faces() {
  assimp info "$scratch/$1/$1_0000.${3:-obj}" --raw >"$scratch/info"
  grep -Ex "Faces: +$2" "$scratch/info" || { cat "$scratch/info"; exit 1; }
}
expect_faces terrain_mesh 100
expect_faces foliage_mesh 150
expect_faces binary 100 glb

cmake --install build --prefix "$scratch/usr" >/dev/null
"$scratch/usr/bin/seepscape" init spring -o - | grep -F "file://$scratch/usr/share/seepscape/scene.schema.json"
shellcheck --shell=bash "$scratch/usr/share/bash-completion/completions/seepscape"
grep -F 'no\-frames' "$scratch/usr/share/man/man1/seepscape.1"
