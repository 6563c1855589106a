name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  native:
    strategy:
      matrix:
        # A Linux build needs a C library as new as its builder's, so the builder is an old one.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup default stable && rustup update stable
      - name: Build the program
        run: |
          cargo install --locked --path cli --root target/program
          mkdir downloads
          tar -czf "downloads/setaside-${GITHUB_REF_NAME#v}-$(rustc --print host-tuple).tar.gz" \
            README.md docs -C target/program/bin .
      - name: Build the wheel
        run: |
          python3 -m pip install maturin
          maturin build --release --locked --manifest-path python/Cargo.toml --out downloads
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: downloads

  javascript:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup default stable && rustup update stable
      - run: npm --prefix web run pack
      - name: Check that the tag is the version
        run: test -f "web/setaside-${GITHUB_REF_NAME#v}.tgz"
      - uses: actions/upload-artifact@v7
        with:
          name: javascript
          path: web/setaside-*.tgz

  release:
    needs: [tests, native, javascript]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: downloads
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
