#!/bin/bash
# Runs shards with GNU parallel. After their number come parallel's flags, --, and Seepscape's:
#
#   scripts/parallel.sh 8 -- run scene.json -o shot --threads 1
#   scripts/parallel.sh 16 --jobs 1 --sshlogin one,two --workdir . -- run scene.json -o shot
#
# Every host must see the scene and the folder. Running it again makes only what is missing. It
# exits as Seepscape does, with the gravest of the shards' codes.
set -euo pipefail

if ! command -v parallel >/dev/null; then
  echo "$0 needs GNU parallel; install it (on Debian: apt install parallel)" >&2
  exit 2
fi

shards=${1:-}
flags=()
log=''
shift || true
while (($# > 0)) && [[ $1 != -- ]]; do
  case $1 in
    --joblog | --jl) log=${2:-} ;;
    --joblog=* | --jl=*) log=${1#*=} ;;
  esac
  flags+=("$1")
  shift
done
if [[ ! $shards =~ ^[1-9][0-9]*$ ]] || (($# < 2)); then
  echo "usage: $0 SHARDS [PARALLEL'S FLAGS] -- run|sweep SCENE [FLAGS]" >&2
  exit 2
fi
shift

# parallel's own code counts the failures. Its log has theirs.
if [[ -z $log ]]; then
  log=$(mktemp)
  trap 'rm -f "$log"' EXIT
  flags+=(--joblog "$log")
fi

# Each shard is a whole quoted command, so that parallel takes no {} in a --set for its own.
for ((shard = 1; shard <= shards; ++shard)); do
  printf '%q ' "${SEEPSCAPE:-seepscape}" "$@" --resume --shard "$shard/$shards"
  echo
done | parallel --line-buffer --tagstring 'shard {#}:' "${flags[@]}" && exit 0

# The last line of each shard counts. Any code that is not Seepscape's, such as that of a lost
# connection, is a failure while running. If no shard failed, parallel refused its flags.
touch -- "${log#+}"
exit "$(awk -F '\t' '
  $1 ~ /^[0-9]+$/ { code[$1] = $8 > 0 ? 128 + $8 : $7 }
  END {
    worst = 2
    for (shard in code) {
      own = code[shard] == 0 || code[shard] == 2 || (code[shard] > 128 && code[shard] < 160)
      this = own ? code[shard] : 3
      if (this > worst) worst = this
    }
    print worst
  }' <"${log#+}")"
