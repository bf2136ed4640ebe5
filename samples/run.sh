#!/usr/bin/env bash
# Installs missing packages, builds worldbake, bakes a sample's world and runs its program.
#
#   samples/run.sh [SAMPLE [ARGUMENT...]]     a folder beside this script; by default, harbor
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

sample=$(basename "${1:-harbor}")
if [[ ! -f samples/$sample/CMakeLists.txt ]]; then
  echo "There is no sample '$sample'. The samples are:" >&2
  dirname samples/*/CMakeLists.txt | xargs basename -a >&2
  exit 2
fi

groups=(build)
if grep -q HAS_WINDOW "samples/$sample/CMakeLists.txt"; then
  groups+=(window)
fi
cmake/install_packages.sh "${groups[@]}"

# A new build folder leaves out the tests, which need many more packages. tests/run.sh adds them.
options=(-DWORLDBAKE_BUILD_SAMPLES=ON)
[[ -f build/CMakeCache.txt ]] || options+=(-DWORLDBAKE_BUILD_TESTS=OFF)
cmake --preset release "${options[@]}"
cmake --build --preset release --parallel "$(nproc)" --target "$sample" "${sample}_world_bake"
cd "build/samples/$sample"
exec "./$sample" "${@:2}"
