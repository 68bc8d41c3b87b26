#!/bin/bash
# One task of a Slurm job array, which runs one shard. The arguments are Seepscape's:
#
#   sbatch --array=1-16 --cpus-per-task=4 scripts/slurm.sh run scene.json -o /shared/shot
#
# Every node must see the scene and the folder. Submitting it again makes only what is missing. To
# run only some tasks again, give the number of shards: SHARDS=16 sbatch --array=3,7 ...
#
#SBATCH --job-name=seepscape
#SBATCH --requeue
set -euo pipefail

: "${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}"
if [[ -z ${SHARDS:-} ]] && ((SLURM_ARRAY_TASK_MIN != 1 || SLURM_ARRAY_TASK_MAX != SLURM_ARRAY_TASK_COUNT)); then
  echo "The array must run from 1 to N with no gaps, unless SHARDS gives N." >&2
  exit 2
fi
threads=(--threads "${SLURM_CPUS_PER_TASK:-1}")
for word in "$@"; do
  if [[ $word == --threads || $word == --threads=* ]]; then threads=(); fi
done
exec "${SEEPSCAPE:-seepscape}" "$@" --resume "${threads[@]}" \
  --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_MAX}"
