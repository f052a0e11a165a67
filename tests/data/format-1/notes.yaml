schema_version: 1
run: "1798218834951-c94998"
notes:
  - item: decide
    screenshot: screenshots/_-small-12bef0-fold.png
    sees: Two buttons say Continue.
    cost: A buyer has to guess which one keeps the basket.
