# For .gitlab-ci.yml. It expects uxgrill.yaml and uxgrill-baseline.jsonl in the repository,
# and a login's variables among the project's masked ones.
# uxgrill is on no package index, so put in the git URL that you have it from, and a commit or tag.
uxgrill:
  image: python:3.12
  timeout: 20m
  # The last run lets --since skip the pages that have not changed. If your pages need a login, remove the
  # cache and --since: a run holds the pages' text and pictures, and other jobs can read the cache.
  cache:
    key: uxgrill-$CI_COMMIT_REF_SLUG
    fallback_keys: [uxgrill-$CI_DEFAULT_BRANCH] # unless protected branches have caches of their own
    paths: [ux-run]
    when: always
  script:
    - if [ -d ux-run ]; then mv ux-run ux-last; fi
    - pip install "uxgrill[playwright] @ git+https://git.example.com/uxgrill.git@COMMIT"
    - playwright install --with-deps --only-shell chromium
    - uxgrill audit --baseline uxgrill-baseline.jsonl --since ux-last --out ux-run --format text # runs start-command
  after_script:
    - uxgrill report ux-run --format junit --out uxgrill.xml
    - uxgrill report ux-run --format html --out uxgrill.html
  artifacts:
    when: always
    expose_as: uxgrill report
    paths: [uxgrill.html]
    reports:
      junit: uxgrill.xml
