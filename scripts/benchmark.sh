#!/bin/bash
# Times Seepscape beside its peers, and writes the tables of docs/performance.md and its chart. A
# peer that is not installed is skipped. `scripts/packages.sh peers` installs most, the browser's
# also need Node 20, and Landlab is looked for in the first python3 on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/packages.sh build benchmark
scripts/build.sh -DSEEPSCAPE_BENCHMARK=ON
/usr/bin/python3 -B tests/benchmark/report.py
