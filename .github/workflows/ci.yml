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

env:
  # Pinned, so that a new clippy turns no one red. Raise it on purpose.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  # A pull request or a push that touches only problems gets one job on Linux.
  scope:
    runs-on: ubuntu-latest
    outputs:
      whole: ${{ steps.scope.outputs.whole }}
      base: ${{ steps.scope.outputs.base }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - id: scope
        env:
          # A pull request is checked out as a merge, whose first parent is its base.
          BASE: ${{ github.event_name == 'pull_request' && 'HEAD~1' || github.event.before }}
        run: |
          # A first push, or a forced one, has no base.
          base=$(git rev-parse --quiet --verify "$BASE^{commit}" || true)
          whole=true
          if [[ -n $base ]] &&
            git diff --quiet "$base" -- ':!crates/boj*' ':!fixtures' ':!xtask/third_party' ':!Cargo.lock' ':!README.md'; then
            whole=false
          fi
          printf 'whole=%s\nbase=%s\n' "$whole" "$base" >> "$GITHUB_OUTPUT"

  verify:
    needs: scope
    strategy:
      fail-fast: false
      matrix:
        os: ${{ fromJSON(needs.scope.outputs.whole == 'true' && '["ubuntu-latest", "macos-latest", "windows-latest"]' || '["ubuntu-latest"]') }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Install Boost if a kit needs it
        run: |
          git grep -qE '#[[:space:]]*include[[:space:]]*[<"]boost/' -- 'crates/*/kit/*' || exit 0
          case $RUNNER_OS in
            Linux)
              sudo apt-get update -qq
              sudo apt-get install -y -qq --no-install-recommends libboost-dev ;;
            macOS)
              brew install boost
              echo "CPLUS_INCLUDE_PATH=$(brew --prefix)/include" >> "$GITHUB_ENV" ;;
            Windows)
              /c/msys64/usr/bin/pacman -Sy --noconfirm mingw-w64-x86_64-boost
              # Boost alone, since MSYS2's other headers are for another compiler.
              mkdir "$RUNNER_TEMP/include"
              cp -R /c/msys64/mingw64/include/boost "$RUNNER_TEMP/include"
              echo "CPLUS_INCLUDE_PATH=$RUNNER_TEMP/include" >> "$GITHUB_ENV" ;;
          esac
      - name: Cache builds and compiled kits
        uses: actions/cache@v5
        with:
          path: |
            ~/.cargo/registry
            target/debug
            target/release
            target/judge
            target/judge-builds
            target/judge-kit
          key: verify-${{ matrix.os }}-${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('Cargo.lock', 'crates/*/kit/**') }}
          restore-keys: verify-${{ matrix.os }}-${{ env.RUSTUP_TOOLCHAIN }}-
      - name: Verify
        env:
          BASE: ${{ needs.scope.outputs.base }}
        run: |
          flags=(--markdown target/summary.md --junit target/junit.xml --json target/report.json)
          if [[ -n $BASE ]]; then flags+=(--changed "$BASE"); fi
          cargo xtask verify "${flags[@]}"
      - name: Write the summary
        if: ${{ !cancelled() && hashFiles('target/summary.md') != '' }}
        run: cat target/summary.md >> "$GITHUB_STEP_SUMMARY"
      - name: Upload pending snapshots and reports
        if: ${{ failure() }}
        uses: actions/upload-artifact@v7
        with:
          name: pending-snapshots-${{ matrix.os }}
          path: |
            crates/*/snapshots/*.snap.new
            target/junit.xml
            target/report.json
          if-no-files-found: ignore

  # What no Linux machine can show: the front page's walk-through, and a kit in C++.
  first-hour:
    needs: scope
    if: needs.scope.outputs.whole == 'true'
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: >-
          cargo test --locked -p xtask --test cli -- --include-ignored
          front_page a_generator_is_enlarged a_kit_in_cpp_finds_a_fault

  checks:
    needs: scope
    if: needs.scope.outputs.whole == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cargo/registry
            target
          key: checks-${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('.ci/*', 'Cargo.toml', 'xtask/**/Cargo.toml') }}
      - run: .ci/run
