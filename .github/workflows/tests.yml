name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        part: [rust, python, javascript]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - run: rustup default stable && rustup update stable
      - if: matrix.part == 'rust'
        run: cargo test --workspace --locked
      - if: matrix.part == 'python'
        uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: matrix.part == 'python'
        run: python3 python/dev.py test
      - if: matrix.part == 'javascript'
        uses: actions/setup-node@v7
        with:
          node-version: 24
      - if: matrix.part == 'javascript'
        run: npm --prefix web test -- package.test
