#!/bin/bash
# Checks the formatting of all C++ and the order of its layers, and lints C++, shell and Python.
set -euo pipefail
cd "$(dirname "$0")/.."

tracked() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

tracked '*.cpp' '*.h' | xargs -0 clang-format --dry-run --Werror
tracked '*.sh' .ci/run | xargs -0 shellcheck
tracked '*.py' | xargs -0 /usr/bin/python3 -m flake8 --max-line-length 100
tracked '*.py' | xargs -0 /usr/bin/python3 -m mypy --strict --cache-dir build-lint/mypy

# The build hides higher layers from each. This also catches a path that would get round that.
allowed=''
while read -r layer; do
  allowed+="${allowed:+|}$layer"
  if grep -rnE '^#include ("|<\.\.)' --include='*.cpp' --include='*.h' "src/$layer" |
    grep -vE "#include \"($allowed)/[a-z0-9_/-]+\.h\"" >&2; then
    echo "$0: src/$layer may include only from $allowed" >&2
    exit 1
  fi
done < <(sed -n 's/^seepscape_layer(\([a-z]*\).*/\1/p' src/CMakeLists.txt)

# Most of clang-tidy's time goes to system headers, so it reads many files as one unit. One SIMD
# target stands for all.
mkdir -p build-lint
rm -f build-lint/*.cpp
unit() { tracked "${@:2}" | xargs -0 printf '#include "../%s"\n' >"build-lint/$1.cpp"; }
unit 1_tests 'tests/*_test.cpp' tests/support/{fuzz,support}.cpp
unit 2_files src/{core,io,gl,compare,batch,cli}/'*.cpp'
unit 3_models src/{noise,motion,weather,terrain,wind,objects,water,foliage,flock,scene}/'*.cpp'
unit 4_render src/{world,render}/'*.cpp' 'tests/benchmark/*.cpp'
missed=$(tracked '*.cpp' | tr '\0' '\n' | grep -vxFf <(cut -d '"' -f 2 build-lint/*.cpp | cut -c 4-))
if [[ $missed != tests/support/main.cpp ]]; then
  echo "$0: give these files a unit: $missed" >&2
  exit 1
fi

read -ra libraries < <(pkg-config --cflags OpenEXR gdal stb | sed 's/-I/-isystem /g')
printf '%s\n' build-lint/*.cpp |
  xargs -I @ -P "$(nproc)" clang-tidy @ --quiet --config-file=.clang-tidy -- -std=c++20 -Isrc -Itests \
    "${libraries[@]}" -DHWY_COMPILE_ONLY_STATIC -DCATCH_CONFIG_FAST_COMPILE \
    -DSEEPSCAPE_{VERSION,PROGRAM,SOURCE,GDAL_LIBRARY}='"any"'
