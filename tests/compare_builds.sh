#!/usr/bin/env bash
# Bakes worlds with two builds of worldbake, such as GCC's and Clang's, and fails if a byte differs.
#
#   tests/compare_builds.sh PROGRAM PROGRAM [--FLAG=VALUE...] SOURCE...
set -euo pipefail

programs=("$1" "$2")
shift 2
flags=(--no-cache)
while [[ $1 == --* ]]; do
  flags+=("$1")
  shift
done

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for source in "$@"; do
  rm -rf "$scratch/0" "$scratch/1"
  for side in 0 1; do
    "${programs[side]}" bake "$source" -o "$scratch/$side" "${flags[@]}" >/dev/null
    "${programs[side]}" gen cpp "$source" -o "$scratch/$side/game.hpp" "${flags[@]}"
  done
  diff --recursive --brief "$scratch/0" "$scratch/1"
done
echo "$# worlds are baked alike."
