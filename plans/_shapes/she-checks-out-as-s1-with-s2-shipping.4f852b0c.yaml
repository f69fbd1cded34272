version: 2
file: _shapes
title: [ 'she checks out as "{s1}" with "{s2}" shipping' ]
calls:
  - call: act
    instruction: she checks out as "{s1}" with "{s2}" shipping
    by: model
    steps:
      - do: click
        on:
          - { role: link, name: { counted: Cart } }
        effects:
          - navigation: /cart
      - do: click
        on:
          - { role: button, name: Check out }
        effects:
          - navigation: /checkout
      - do: fill
        on:
          - { role: textbox, name: Full name }
        value: "{s1}"
      - do: select
        on:
          - { role: combobox, name: Shipping }
        option: "{s2}"
      - do: click
        on:
          - { role: button, name: Place order }
        effects:
          - response: POST /api/order
          - navigation: "**"
