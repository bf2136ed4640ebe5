# Copy this to .github/workflows/. It expects the world in world/, and a worldbake package in tools/.
#
# With the variable WORLDBAKE_CACHE_URL set, the shards share their work through that server. Without
# it they hand their caches on as artifacts.
name: Bake

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  WORLDBAKE_CACHE_TOKEN: ${{ secrets.WORLDBAKE_CACHE_TOKEN }}
  CACHE_URL: ${{ vars.WORLDBAKE_CACHE_URL }}
  # A pull request may read the shared cache, but only main fills it.
  CACHE_MODE: ${{ github.event_name == 'pull_request' && '--remote-read-only' || '' }}

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get install --yes ./tools/worldbake*.deb
      - uses: actions/cache@v4
        with:
          path: cache
          key: worldbake-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: worldbake-${{ matrix.shard }}-
      - name: Do one share
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          # Every shard finds the same mistakes in the sources, so only the first annotates them.
          FORM: ${{ matrix.shard == 1 && 'github' || 'text' }}
        run: >
          worldbake bake world --shard "$SHARD" --cache-dir cache --cache-size 1GiB
          --remote-cache "$CACHE_URL" ${CACHE_MODE:+"$CACHE_MODE"} --diagnostics "$FORM"
      - if: env.CACHE_URL == '' || env.CACHE_MODE != ''
        uses: actions/upload-artifact@v4
        with:
          name: cache-${{ matrix.shard }}
          path: cache
          retention-days: 1

  bake:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get install --yes ./tools/worldbake*.deb
      - uses: actions/download-artifact@v4
        with:
          pattern: cache-*
          path: cache
          merge-multiple: true
      - name: Put the shares together
        run: |
          worldbake bake world -o baked --cache-dir cache --remote-cache "$CACHE_URL" \
            ${CACHE_MODE:+"$CACHE_MODE"} --werror --diagnostics github
          worldbake verify baked
      - uses: actions/upload-artifact@v4
        with:
          name: baked
          path: baked

      - if: github.event_name == 'pull_request'
        uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
      - if: github.event_name == 'pull_request'
        name: Compare with the base
        run: |
          worldbake bake base/world -o baked-base --cache-dir cache --remote-cache "$CACHE_URL" \
            --remote-read-only
          worldbake diff baked-base baked --markdown --fail-on save-break >> "$GITHUB_STEP_SUMMARY"
