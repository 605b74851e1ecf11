# A tag such as v0.1.0 runs the tests and builds the app on each system, then drafts a release.
# A manual run does all but the draft.
name: Release

on:
  push:
    tags: ["v*"]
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
        os: [ubuntu-24.04, windows-2025, macos-15]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Install what Qt needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          python -c 'import run; print(*run.missing_system_packages())' | xargs sudo apt-get install --yes
      - run: python run.py test

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux app runs only where glibc is as new as its builder's, and Debian 12's is older than the runner's.
          - os: ubuntu-24.04
            container: python:3.14-bookworm
          - os: windows-2025
          - os: macos-15
          - os: macos-15-intel
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        if: runner.os != 'Linux'
        with:
          python-version: "3.14"
      - name: Read the version
        run: |
          version=$(python -c 'import tomllib; print(tomllib.load(open("pyproject.toml", "rb"))["project"]["version"], end="")')
          echo "VERSION=$version" >> "$GITHUB_ENV"
          if [ "$GITHUB_REF_TYPE" = tag ] && [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "The tag is $GITHUB_REF_NAME, but pyproject.toml says $version." >&2
            exit 1
          fi
      - name: Install what the smoke test needs
        if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends xvfb xauth xdotool
      - run: python run.py package
      - name: Try it on Linux
        if: runner.os == 'Linux'
        run: xvfb-run -a python packaging/smoke.py dist/tangent-builder/tangent --window
      - name: Try it on macOS
        if: runner.os == 'macOS'
        run: python packaging/smoke.py "dist/Tangent Builder.app/Contents/MacOS/tangent"
      - name: Try it on Windows, and make the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          python packaging/smoke.py dist/tangent-builder/tangent.exe
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          & "${env:ProgramFiles(x86)}\Inno Setup 6\ISCC.exe" "/DVersion=$env:VERSION" packaging\windows\installer.iss
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist/tangent-builder-*.*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum tangent-builder-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes tangent-builder-* SHA256SUMS
