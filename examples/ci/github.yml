# .github/workflows/uxgrill.yml. It expects uxgrill.yaml and uxgrill-baseline.jsonl in the repository,
# and uxgrill[playwright] in requirements-dev.txt.
name: uxgrill
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
  security-events: write # for the SARIF upload
jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: |
          pip install -r requirements-dev.txt
          playwright install --with-deps --only-shell chromium
      - name: Start the app
        run: |
          ./start-the-app &
          curl --silent --output /dev/null --retry 30 --retry-delay 1 --retry-connrefused http://localhost:8000/
      - name: Gate on new findings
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
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && hashFiles('uxgrill.html') != '' }}
        with:
          name: uxgrill-report
          path: uxgrill.html
      - uses: github/codeql-action/upload-sarif@v3
        if: ${{ !cancelled() && hashFiles('uxgrill.sarif') != '' }}
        with:
          sarif_file: uxgrill.sarif
          category: uxgrill
