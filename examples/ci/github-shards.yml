# Splits an audit into four shards, and merges them. Copy it to .github/workflows/.
on: pull_request
env:
  UXGRILL_GIT: https://git.example.com/uxgrill.git@COMMIT  # where you have uxgrill from
jobs:
  audit:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix: {shard: [1, 2, 3, 4]}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with: {python-version: "3.12"}
      - run: |
          pip install "uxgrill[playwright] @ git+$UXGRILL_GIT"
          playwright install --with-deps --only-shell chromium
      - run: uxgrill audit --shard ${{ matrix.shard }}/4 --out run --fail-on never
      - if: always()
        uses: actions/upload-artifact@v7
        with: {name: "shard-${{ matrix.shard }}", path: run}
  merge:
    runs-on: ubuntu-latest
    needs: audit
    if: always()
    steps:
      - uses: actions/setup-python@v6
        with: {python-version: "3.12"}
      - run: pip install "uxgrill @ git+$UXGRILL_GIT"
      - uses: actions/download-artifact@v8
        with: {pattern: "shard-*", path: shards}
      - run: uxgrill merge shards/* --out run --fail-on high
