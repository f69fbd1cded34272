version: 2
file: tests/goals.spec.ts
title: [ "shop: finds an order and marks it paid" ]
calls:
  - call: act
    instruction: search the orders for {customer} and mark that order as paid
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { role: link, name: Orders }
        effects:
          - navigation: /admin/shop/order/
      - do: fill
        on:
          - { role: textbox, name: Search }
        value: "{customer}"
      - do: click
        on:
          - { role: button, name: Search }
        effects:
          - navigation: "**"
      - do: click
        on:
          - { row: "{customer}", column: Customer }
          - { selector: th.field-reference a, visible: true }
        effects:
          - navigation: "**"
      - do: select
        on:
          - { role: combobox, name: "Status:" }
        option: Paid
      - do: click
        on:
          - { role: button, name: Save }
        effects:
          - navigation: /*/*/*/
