# Tests on three systems. For a tag such as v0.2.0, it also attaches the wheels, the binaries and the
# playground to a release. It publishes to no registry.
name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.9" }
          - { os: macos-latest, python: "3.13" }
          - { os: windows-latest, python: "3.13", suffix: .exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: rustup update stable --no-self-update && rustup default stable
      - run: cargo test --locked --no-fail-fast
      - run: python -m pip install --requirement python/requirements-dev.txt
      - run: pytest
        env:
          LAZYMAX: ${{ github.workspace }}/target/debug/lazymax${{ matrix.suffix }}
      - run: maturin build --locked --profile dev --out dist
      - run: python .ci/try_wheel.py dist

  package:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          # Zig links against an old C library, so that the files also run on older systems.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, flags: --zig --compatibility manylinux_2_28 }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      # A Windows binary with its own C runtime needs no Visual C++ redistributable.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable --no-self-update && rustup default stable
      - name: Check that the tag names this version
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: python -m pip install 'maturin[zig]>=1.9,<2'
      - run: maturin build --locked --profile dist --strip --target "$TARGET" --out dist ${{ matrix.flags }}
      - run: python .ci/try_wheel.py dist
      - name: Pack the binary
        run: |
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "dist/lazymax-$TARGET.zip" LICENSE "target/$TARGET/dist/lazymax.exe"
          else
            tar -czf "dist/lazymax-$TARGET.tar.gz" LICENSE -C "target/$TARGET/dist" lazymax
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  playground:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup update stable --no-self-update && rustup default stable
      - run: web/build
      - run: cp web/dist/index.html lazymax-playground.html
      - uses: actions/upload-artifact@v7
        with:
          name: playground
          path: lazymax-playground.html
          if-no-files-found: error

  release:
    needs: [test, package, playground]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
