name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  verify:
    name: verify ${{ matrix.shard }}/2 on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        shard: [1, 2]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          # A pull request is checked out as a merge, whose first parent is its base.
          fetch-depth: 2
          persist-credentials: false
      - name: Verify
        env:
          SHARD: ${{ matrix.shard }}/2
        run: |
          flags=(--shard "$SHARD" --markdown target/summary.md --junit target/junit.xml --json target/report.json)
          if [[ $GITHUB_EVENT_NAME == pull_request ]]; then flags+=(--changed HEAD~1); fi
          cargo xtask verify "${flags[@]}"
      - name: Write the summary
        if: ${{ !cancelled() && hashFiles('target/summary.md') != '' }}
        run: cat target/summary.md >> "$GITHUB_STEP_SUMMARY"
      - name: Upload pending snapshots and reports
        if: ${{ failure() }}
        uses: actions/upload-artifact@v4
        with:
          name: pending-snapshots-${{ matrix.os }}-${{ matrix.shard }}
          path: |
            crates/*/snapshots/*.snap.new
            target/junit.xml
            target/report.json
          if-no-files-found: ignore

  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
