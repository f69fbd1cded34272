version: 2
file: tests/goals.spec.ts
title: [ "shop: filters the orders" ]
calls:
  - call: act
    instruction: go to the orders and show only the ones that are {status}
    by: model
    steps:
      - do: click
        on:
          - { role: link, name: Orders }
        effects:
          - navigation: /admin/shop/order/
      - do: click
        on:
          - { row: "{status}" }
          - { role: link, name: "{status}" }
        effects:
          - navigation: "**"
