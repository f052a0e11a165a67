base-url: {{ origin }}
build: prod
routes:
  - {path: /, title-pattern: ^Teas}
  - {path: /checkout, title-pattern: ^Checkout}
  - {path: /stockists}
journeys:
  - name: buy-tea
    start: /
    steps:
      - find role link click --name "Buy Sencha"
      - fill "#address" 12 Harbour Lane
      - click "Place order"
      - click "Yes, place it"
    success: Thank you
    max-steps: 3
