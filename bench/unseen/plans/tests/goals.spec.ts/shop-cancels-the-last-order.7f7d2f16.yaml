version: 2
file: tests/goals.spec.ts
title: [ "shop: cancels the last order" ]
calls:
  - call: act
    instruction: open the last order in the list and save it as cancelled
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { list: "table of Customer, Placed, Reference", position: -1 }
          - { selector: th.field-reference a, visible: true }
        settled: true
        effects:
          - navigation: "**"
      - do: select
        on:
          - { role: combobox, name: "Status:" }
        option: Cancelled
      - do: click
        on:
          - { role: button, name: Save }
        effects:
          - navigation: /*/*/*/
