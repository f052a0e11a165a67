# .github/workflows/uxgrill.yml. It expects uxgrill.yaml and uxgrill-baseline.jsonl in the repository.
# uxgrill is on no package index, so put in the git URL that you have it from, and a commit or tag.
name: uxgrill
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
  actions: read # for the SARIF upload, in a private repository
  security-events: write # for the SARIF upload
jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: |
          pip install "uxgrill[playwright] @ git+https://git.example.com/uxgrill.git@COMMIT"
          playwright install --with-deps --only-shell chromium
      # The last run lets --since skip the pages that have not changed. If your pages need a login, remove both
      # cache steps and --since: a run holds the pages' text and pictures, and pull requests can read the cache.
      - uses: actions/cache/restore@v5
        with:
          path: ux-run
          key: uxgrill-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: uxgrill-
      - run: if [ -d ux-run ]; then mv ux-run ux-last; fi
      - name: Start the app by the manifest's start-command, and gate on new findings
        run: uxgrill audit --baseline uxgrill-baseline.jsonl --since ux-last --out ux-run --format text
        env: # only for pages that need a login
          UXGRILL_USER: ${{ secrets.UXGRILL_USER }}
          UXGRILL_PASSWORD: ${{ secrets.UXGRILL_PASSWORD }}
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() && hashFiles('ux-run/checksums.json') != '' }}
        with:
          path: ux-run
          key: uxgrill-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Write the reports
        if: ${{ !cancelled() && hashFiles('ux-run/run.json') != '' }}
        run: |
          uxgrill report ux-run --format markdown >> "$GITHUB_STEP_SUMMARY"
          uxgrill report ux-run --format html --out uxgrill.html
          uxgrill report ux-run --format sarif --out uxgrill.sarif
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && hashFiles('uxgrill.html') != '' }}
        with:
          name: uxgrill-report
          path: uxgrill.html
      # A private repository needs GitHub Code Security for this. If it has that, set the variable.
      - uses: github/codeql-action/upload-sarif@v4
        if: >-
          !cancelled() && hashFiles('uxgrill.sarif') != ''
          && (!github.event.repository.private || vars.UXGRILL_CODE_SCANNING == 'true')
        continue-on-error: true # the audit is the gate
        with:
          sarif_file: uxgrill.sarif
          category: uxgrill
