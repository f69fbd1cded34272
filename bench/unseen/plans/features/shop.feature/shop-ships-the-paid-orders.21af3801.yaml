version: 2
file: features/shop.feature
title: [ "shop: ships the paid orders" ]
calls:
  - call: act
    instruction: I mark all the paid orders as shipped in one go
    by: model
    after: ztntfp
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
  - call: assert
    instruction: I should see "order(s) marked as shipped"
    by: literal
    steps:
      - do: expectText
        text: order(s) marked as shipped
