#!/usr/bin/env bash
# Packages the runtime with Conan and with vcpkg, and builds the sample in C against each package.
# It needs both on the PATH, VCPKG_ROOT set, and build/bin/worldbake. Nothing is fetched: the
# system's zstd and xxHash stand in for the package managers' own.
#
#   tests/platforms/package_managers.sh [conan] [vcpkg] [preset]
set -euo pipefail
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
program=${WORLDBAKE_PROGRAM:-$root/build/bin/worldbake}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cp -r "$root/samples/patrol" game
sed -i '1i cmake_minimum_required(VERSION 3.22)\nproject(game C)\nfind_package(worldbake REQUIRED)' \
  game/CMakeLists.txt

# play FOLDER [CMAKE OPTION...]
play() {
  cmake -S game -B "$1" -G Ninja -DCMAKE_BUILD_TYPE=Debug "-DWORLDBAKE_PROGRAM=$program" "${@:2}"
  cmake --build "$1"
  (cd "$1" && ./patrol) | diff - game/expected_output.txt
}

try_conan() {
  export CONAN_HOME=$work/conan
  conan profile detect
  for name in zstd xxhash; do
    mkdir "$name"
    printf '%s\n' 'from conan import ConanFile' 'class System(ConanFile):' \
      "    def package_info(self): self.cpp_info.system_libs = ['$name']" >"$name/conanfile.py"
  done
  local flags=(--no-remote --settings build_type=Debug)
  conan create zstd --name zstd --version 1.5.4 "${flags[@]}"
  conan create xxhash --name xxhash --version 0.8.1 "${flags[@]}"
  conan create "$root" "${flags[@]}"
  conan install --requires 'worldbake/[*]' --generator CMakeDeps --output-folder found "${flags[@]}"
  play with-conan "-DCMAKE_PREFIX_PATH=$work/found"
}

try_vcpkg() {
  for name in zstd xxhash; do
    mkdir -p "ports/$name"
    echo "{\"name\": \"$name\", \"version\": \"0\"}" >"ports/$name/vcpkg.json"
    echo 'set(VCPKG_POLICY_EMPTY_PACKAGE enabled)' >"ports/$name/portfile.cmake"
  done
  VCPKG_FORCE_SYSTEM_BINARIES=1 vcpkg install worldbake --disable-metrics --no-downloads \
    --binarysource=clear --triplet=x64-linux --overlay-ports=ports "--overlay-ports=$root/cmake/ports" \
    --x-install-root=installed --x-buildtrees-root=trees --x-packages-root=packages
  play with-vcpkg "-DCMAKE_PREFIX_PATH=$work/installed/x64-linux"
}

# vcpkg knows each of the baker's libraries, and the preset configures under its toolchain.
try_preset() {
  cd "$root"
  VCPKG_FORCE_SYSTEM_BINARIES=1 vcpkg install --dry-run --disable-metrics --no-downloads \
    --binarysource=clear --triplet=x64-linux --overlay-ports=cmake/ports "--x-install-root=$work/planned"
  cmake --preset vcpkg -B "$work/preset" -DVCPKG_MANIFEST_INSTALL=OFF
  cd "$work"
}

(($# > 0)) || set -- conan vcpkg preset
for manager in "$@"; do
  "try_$manager"
  echo "$manager: passed"
done
