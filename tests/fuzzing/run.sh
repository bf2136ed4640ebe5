#!/usr/bin/env bash
# Builds the fuzzer with ASan and UBSan, and runs its targets, as many at once as there are cores.
# What they learn, their logs and any input that finds a fault are kept in build-fuzz/fuzzing/.
#
#   tests/fuzzing/run.sh SECONDS [TARGET...]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

fuzz() {
  local kept=build-fuzz/fuzzing/$2
  mkdir -p "$kept"
  # A bake flushes its files, which costs nothing in memory. With so many branches, libFuzzer's
  # entropic schedule would take two thirds of the time.
  if TMPDIR=/dev/shm WORLDBAKE_FUZZ=$2 ASAN_OPTIONS=quarantine_size_mb=32:malloc_context_size=4 \
    build-fuzz/bin/fuzzer "$kept" "tests/fuzzing/corpus/$2" -max_total_time="$1" -max_len=8192 \
    -len_control=10 -entropic=0 -timeout=30 -rss_limit_mb=6000 -close_fd_mask=3 \
    -artifact_prefix="$kept-" 2>"$kept.log"; then
    echo "$2: $(tail -n 1 "$kept.log")"
  else
    echo "$2: a fault; see $kept.log"
    return 1
  fi
}
export -f fuzz

seconds=${1:?Say for how many seconds to run each target.}
targets=("${@:2}")
((${#targets[@]} > 0)) || mapfile -t targets < <(ls tests/fuzzing/corpus)

cmake/install_packages.sh build tests ci
cmake --preset fuzz
cmake --build --preset fuzz --parallel "$(nproc)"
printf '%s\n' "${targets[@]}" | xargs -P "$(nproc)" -n 1 bash -c 'fuzz "$@"' - "$seconds"
