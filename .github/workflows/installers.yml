# Makes each installer on its own system, checks it there, and keeps it as an artifact of the run.
name: Installers

on:
  workflow_dispatch:
  push:
    tags: ["v*"]
  pull_request:
    paths: [tools/installer/**, src/dicepress/app/**, requirements.lock, .github/workflows/installers.yml]

permissions:
  contents: read

jobs:
  installer:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: windows-x64, runner: windows-latest }
          - { name: macos-arm, runner: macos-15 }
          - { name: macos-intel, runner: macos-15-intel }
          - { name: linux-x64, runner: ubuntu-latest }
    steps:
      # Git for Windows would otherwise change the line ends of the bundled books and templates.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: python -m pip install --constraint requirements.lock uv psutil
      - name: Make it
        run: python -m tools.installer.make
      - name: Install it, build the starter, use the app, upgrade it and remove it
        run: python -m tools.installer.check
        env:
          PYTHONUTF8: "1"
      - uses: actions/upload-artifact@v4
        with:
          name: dicepress-${{ matrix.name }}
          path: dist/dicepress-*
          if-no-files-found: error
