version: 2
file: tests/goals.spec.ts
title: [ "shop: changes a price" ]
calls:
  - call: act
    instruction: change the price of {product} to {price}
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { row: "{product}", column: Name }
          - { role: link, name: "{product}" }
        effects:
          - navigation: "**"
      - do: fill
        on:
          - { section: "{product}" }
          - { role: spinbutton, name: "Price:" }
        value: "{price}"
      - do: click
        on:
          - { section: "{product}" }
          - { role: button, name: Save }
        effects:
          - navigation: "**"
