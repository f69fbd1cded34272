version: 2
file: example-tests/cart.spec.ts
title: [ removes one item and keeps the other ]
calls:
  - call: act
    instruction: fill "Username" with {user}, fill "Password" with {password} and press "Sign in"
    secrets: [ password ]
    by: literal
    steps:
      - do: fill
        on:
          - { role: textbox, name: Username }
        value: "{user}"
      - do: fill
        on:
          - { role: textbox, name: Password }
        value: "{password}"
        clause: 1
      - do: click
        on:
          - { role: button, name: Sign in }
        clause: 2
        effects:
          - response: POST /api/login
  - call: act
    instruction: click "Add to cart" for "Desk lamp"
    by: literal
    steps:
      - do: click
        on:
          - { row: Desk lamp }
          - { role: button, name: Add to cart }
        effects:
          - response: POST /api/add
  - call: act
    instruction: click "Add to cart" for "Lamp shade"
    by: literal
    steps:
      - do: click
        on:
          - { row: Lamp shade }
          - { role: button, name: Add to cart }
        effects:
          - response: POST /api/add
  - call: act
    instruction: follow "Cart"
    by: literal
    steps:
      - do: click
        on:
          - { role: link, name: { counted: Cart } }
        afterRest: true
        effects:
          - navigation: /cart
  - call: act
    instruction: click "Remove" in the "Desk lamp" row
    by: literal
    steps:
      - do: click
        on:
          - { row: Desk lamp, column: Item }
          - { role: button, name: Remove }
        effects:
          - response: POST /api/remove
  - call: assert
    instruction: I should not see "Desk lamp"
    by: literal
    steps:
      - do: expectNoText
        text: Desk lamp
  - call: assert
    instruction: '"$12.00" is visible in the "Lamp shade" row'
    by: literal
    steps:
      - do: expectText
        on:
          - { row: Lamp shade, column: Item }
        text: $12.00
        whole: true
