version: 2
file: tests/goals.spec.ts
title: [ "shop: adds a product" ]
calls:
  - call: act
    instruction: add a new product {name} in the {category} category, priced at {price}
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { list: ul "object-tools" > listitem, position: 1, among: 1gbpv2l }
          - { role: link, name: Add product }
        settled: true
        effects:
          - navigation: "**"
      - do: fill
        on:
          - { role: textbox, name: "Name:" }
        value: "{name}"
      - do: select
        on:
          - { role: combobox, name: "Category:" }
        option: "{category}"
      - do: fill
        on:
          - { role: spinbutton, name: "Price:" }
        value: "{price}"
      - do: click
        on:
          - { role: button, name: Save }
        effects:
          - navigation: "**"
