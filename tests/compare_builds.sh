#!/usr/bin/env bash
# Bakes worlds with two builds of worldbake, such as GCC's and Clang's, and fails if a byte differs.
#
#   tests/compare_builds.sh PROGRAM PROGRAM SOURCE...
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for source in "${@:3}"; do
  rm -rf "$scratch/1" "$scratch/2"
  for side in 1 2; do
    "${!side}" bake "$source" -o "$scratch/$side" --no-cache >/dev/null
    "${!side}" gen cpp "$source" -o "$scratch/$side/game.hpp" --no-cache
  done
  diff --recursive --brief "$scratch/1" "$scratch/2"
done
echo "$(($# - 2)) worlds are baked alike."
