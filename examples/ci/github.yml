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
      - name: Start the app by the manifest's start-command, and gate on new findings
        run: uxgrill audit --baseline uxgrill-baseline.jsonl --out ux-run --format text
        env:
          UXGRILL_USER: ${{ secrets.UXGRILL_USER }}
          UXGRILL_PASSWORD: ${{ secrets.UXGRILL_PASSWORD }}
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
