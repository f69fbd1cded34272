version: 2
file: tests/goals.spec.ts
title: [ "shop: deletes a product" ]
calls:
  - call: act
    instruction: delete the product {product} and confirm
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { row: "{product}", column: Name }
          - { role: link, name: "{product}" }
        effects:
          - navigation: "**"
      - do: click
        on:
          - { role: link, name: Delete }
        effects:
          - navigation: /*/*/*/*/delete/
      - do: click
        on:
          - { section: Delete }
          - { role: button, name: "Yes, I’m sure" }
        effects:
          - navigation: /*/*/*/
