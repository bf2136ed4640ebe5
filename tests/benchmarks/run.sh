#!/usr/bin/env bash
# Installs missing packages, then builds and runs benchmarks. Each prints its ratios, and the exit
# status is 1 if any misses its target.
#
#   tests/benchmarks/run.sh                     all of them
#   tests/benchmarks/run.sh NAME [OPTION...]    the one in that folder, with Google Benchmark's options
#                                               and, for `prefabs`, `sources` and `art`, --source=FOLDER
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

mapfile -t names < <(dirname tests/benchmarks/*/CMakeLists.txt | xargs basename -a)
if (($# > 0)); then
  if [[ " ${names[*]} " != *" $1 "* ]]; then
    echo "There is no benchmark '$1'. The benchmarks are: ${names[*]}" >&2
    exit 2
  fi
  names=("$1")
fi

cmake/install_packages.sh build tests benchmarks
cmake --preset release -DWORLDBAKE_BUILD_TESTS=ON -DWORLDBAKE_BUILD_BENCHMARKS=ON
cmake --build --preset release --parallel "$(nproc)" --target "${names[@]/%/_benchmark}"

status=0
for name in "${names[@]}"; do
  "build/bin/${name}_benchmark" "${@:2}" || status=1
done
exit "$status"
