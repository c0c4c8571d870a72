name: checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # `.ci/run` is written for Debian 12. Its tests make a small disk, which needs a namespace.
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: python:3.13-bookworm
      options: --privileged --init
    steps:
      - uses: actions/checkout@v6
      - run: apt-get update -qq && apt-get install -y -qq python3.11-venv
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run

  # The README's two commands. Tests that need Linux skip here, and give their reasons.
  others:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2025, macos-15]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python bootstrap.py play
        env:
          SSH_CONNECTION: none # so that it draws the sample, and opens no window
      - run: python bootstrap.py test --dist worksteal
