#!/usr/bin/env bash
# Installs missing packages, makes an optimised build in build/ and runs the tests.
# Arguments go to CTest: `tests/run.sh -L streaming` runs the tests with that label.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cmake/install_packages.sh build tests
cmake --preset release -DWORLDBAKE_BUILD_TESTS=ON
cmake --build --preset release --parallel "$(nproc)"
ctest --preset release --parallel "$(nproc)" "$@"
