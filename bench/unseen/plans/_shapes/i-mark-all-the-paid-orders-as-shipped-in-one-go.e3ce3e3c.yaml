version: 2
file: _shapes
title: [ I mark all the paid orders as shipped in one go ]
calls:
  - call: act
    instruction: I mark all the paid orders as shipped in one go
    by: model
    steps:
      - do: click
        on:
          - { role: link, name: Paid }
        effects:
          - navigation: /admin/shop/order/
      - do: check
        on:
          - { role: checkbox, name: Select all objects on this page for an action }
      - do: select
        on:
          - { role: combobox, name: "Action:" }
        option: Mark selected orders as shipped
      - do: click
        on:
          - { role: button, name: Go }
        effects:
          - navigation: /admin/shop/order/
