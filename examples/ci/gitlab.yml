# For .gitlab-ci.yml. It expects uxgrill.yaml and uxgrill-baseline.jsonl in the repository,
# and a login's variables among the project's masked ones.
# uxgrill is on no package index, so put in the git URL that you have it from, and a commit or tag.
uxgrill:
  image: python:3.12
  timeout: 20m
  script:
    - pip install "uxgrill[playwright] @ git+https://git.example.com/uxgrill.git@COMMIT"
    - playwright install --with-deps --only-shell chromium
    - uxgrill audit --baseline uxgrill-baseline.jsonl --out ux-run --format text # runs start-command
  after_script:
    - uxgrill report ux-run --format junit --out uxgrill.xml
    - uxgrill report ux-run --format html --out uxgrill.html
  artifacts:
    when: always
    expose_as: uxgrill report
    paths: [uxgrill.html]
    reports:
      junit: uxgrill.xml
