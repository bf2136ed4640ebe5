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

cmake/install_packages.sh build tests
cmake --preset release -DWORLDBAKE_BUILD_TESTS=ON
cmake --build --preset release --parallel "$(nproc)" --target "$sample"
cd "build/samples/$sample"
exec "./$sample" "${@:2}"
