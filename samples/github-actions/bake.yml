# Copy this to .github/workflows/. It expects the world in world/, and worldbake's archive for Linux
# in tools/. Git LFS may hold both the art and the archive.
#
# With the variable WORLDBAKE_CACHE_URL set, the shards share their work through that server. Without
# it they hand their caches on as artifacts.
#
# Caches and bakes are kept outside the checkout, so that a commit cannot put files of its own there.
name: Bake

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # Set the token, or else the user and the password.
  WORLDBAKE_CACHE_TOKEN: ${{ secrets.WORLDBAKE_CACHE_TOKEN }}
  WORLDBAKE_CACHE_USER: ${{ secrets.WORLDBAKE_CACHE_USER }}
  WORLDBAKE_CACHE_PASSWORD: ${{ secrets.WORLDBAKE_CACHE_PASSWORD }}
  CACHE_URL: ${{ vars.WORLDBAKE_CACHE_URL }}
  # A pull request may read the shared cache, but only main fills it.
  CACHE_MODE: ${{ github.event_name == 'pull_request' && '--remote-read-only' || '' }}

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      # Only the shard that cooks a resource finds its mistakes, so every shard has to finish.
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
        with:
          lfs: true
          persist-credentials: false
      - name: Unpack the baker
        run: |
          tar --extract --file tools/worldbake-*-linux-x86_64.tar.gz --directory "$RUNNER_TEMP"
          realpath "$RUNNER_TEMP"/worldbake-*/bin >> "$GITHUB_PATH"
      - uses: actions/cache@v5
        with:
          path: ${{ runner.temp }}/cache
          key: worldbake-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: worldbake-${{ matrix.shard }}-
      - name: Do one share
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: >
          worldbake bake world --shard "$SHARD" --cache-dir "$RUNNER_TEMP/cache" --cache-size 1GiB
          --remote-cache "$CACHE_URL" ${CACHE_MODE:+"$CACHE_MODE"} --diagnostics github
      - if: env.CACHE_URL == '' || env.CACHE_MODE != ''
        uses: actions/upload-artifact@v6
        with:
          name: cache-${{ matrix.shard }}
          path: ${{ runner.temp }}/cache
          retention-days: 1

  bake:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          lfs: true
          persist-credentials: false
      - name: Unpack the baker
        run: |
          tar --extract --file tools/worldbake-*-linux-x86_64.tar.gz --directory "$RUNNER_TEMP"
          realpath "$RUNNER_TEMP"/worldbake-*/bin >> "$GITHUB_PATH"
      - uses: actions/download-artifact@v7
        with:
          pattern: cache-*
          path: ${{ runner.temp }}/cache
          merge-multiple: true
      - name: Put the shares together
        run: |
          worldbake bake world -o "$RUNNER_TEMP/baked" --cache-dir "$RUNNER_TEMP/cache" \
            --remote-cache "$CACHE_URL" ${CACHE_MODE:+"$CACHE_MODE"} --werror --diagnostics github
          worldbake verify "$RUNNER_TEMP/baked"
      - uses: actions/upload-artifact@v6
        with:
          name: baked
          path: ${{ runner.temp }}/baked

      - if: github.event_name == 'pull_request'
        uses: actions/checkout@v6
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
          lfs: true
          persist-credentials: false
      - if: github.event_name == 'pull_request'
        name: Compare with the base
        run: |
          worldbake bake base/world -o "$RUNNER_TEMP/base" --cache-dir "$RUNNER_TEMP/cache" \
            --remote-cache "$CACHE_URL" --remote-read-only
          worldbake diff "$RUNNER_TEMP/base" "$RUNNER_TEMP/baked" --markdown --fail-on save-break \
            >> "$GITHUB_STEP_SUMMARY"
