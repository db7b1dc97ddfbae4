name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: python -m pip install --constraint constraints.txt '.[test]'
      - name: Test
        env:
          PYTHONUTF8: "1" # the tests write their own files in the default encoding
        run: |
          # Only Linux has the browser on its path. Without CI, the other systems skip the tests that need it.
          [ "$RUNNER_OS" = Linux ] || unset CI
          python -m pytest --numprocesses auto --dist loadgroup
      - name: Run the starter project
        run: |
          gridproof init "$RUNNER_TEMP/мои задачи"
          cd "$RUNNER_TEMP/мои задачи"
          gridproof run
          test -e results/site/index.html
