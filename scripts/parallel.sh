#!/bin/bash
# Runs shards with GNU parallel. After their number come parallel's flags, --, and Seepscape's:
#
#   scripts/parallel.sh 8 -- run scene.json -o shot --threads 1
#   scripts/parallel.sh 16 --jobs 1 --sshlogin one,two --workdir . -- run scene.json -o shot
#
# Every host must see the scene and the folder. Running it again makes only what is missing.
set -euo pipefail

if ! command -v parallel >/dev/null; then
  echo "$0 needs GNU parallel; install it (on Debian: apt install parallel)" >&2
  exit 2
fi

shards=${1:-}
flags=()
shift || true
while (($# > 0)) && [[ $1 != -- ]]; do
  flags+=("$1")
  shift
done
if [[ ! $shards =~ ^[1-9][0-9]*$ ]] || (($# < 2)); then
  echo "usage: $0 SHARDS [PARALLEL'S FLAGS] -- run|sweep SCENE [FLAGS]" >&2
  exit 2
fi
shift

# Each shard is a whole quoted command, so that parallel takes no {} in a --set for its own.
for ((shard = 1; shard <= shards; ++shard)); do
  printf '%q ' "${SEEPSCAPE:-seepscape}" "$@" --resume --shard "$shard/$shards"
  echo
done | parallel --line-buffer --tagstring 'shard {#}:' "${flags[@]}"
