version: 2
file: example-tests/checkout.spec.ts
title: [ orders a lamp in gift wrap ]
calls:
  - call: act
    instruction: fill "Username" with "ada" and fill "Password" with {password}
    secrets: [ password ]
    by: literal
    steps:
      - do: fill
        on:
          - { role: textbox, name: Username }
        value: ada
      - do: fill
        on:
          - { role: textbox, name: Password }
        value: "{password}"
        clause: 1
  - call: act
    instruction: press Enter
    by: literal
    steps:
      - do: press
        key: Enter
        effects:
          - response: POST /api/login
  - call: act
    instruction: click "Add to cart" for "Floor lamp", follow "Cart", then press "Check out"
    by: literal
    steps:
      - do: click
        on:
          - { row: Floor lamp }
          - { role: button, name: Add to cart }
        effects:
          - response: POST /api/add
      - do: click
        on:
          - { role: link, name: { counted: Cart } }
        clause: 1
        afterRest: true
        effects:
          - navigation: /cart
      - do: click
        on:
          - { role: button, name: Check out }
        clause: 2
        effects:
          - navigation: /checkout
  - call: locate
    instruction: the "Send me news" checkbox
    by: literal
    steps:
      - do: locate
        on:
          - { role: checkbox, name: Send me news }
  - call: act
    instruction: fill "Full name" with "Ada" and select "Express" from "Shipping"
    by: literal
    steps:
      - do: fill
        on:
          - { role: textbox, name: Full name }
        value: Ada
      - do: select
        on:
          - { role: combobox, name: Shipping }
        option: Express
        clause: 1
  - call: act
    instruction: click "Midnight"
    by: literal
    steps:
      - do: click
        on:
          - { selector: canvas, visible: true }
        sight:
          text: Midnight
  - call: act
    instruction: press "Place order"
    by: literal
    steps:
      - do: click
        on:
          - { role: button, name: Place order }
        afterRequests: true
        effects:
          - response: POST /api/order
          - navigation: /thanks
  - call: assert
    instruction: 'I should see "Thank you, Ada" and I should see "Gift wrap: Midnight"'
    by: literal
    steps:
      - do: expectText
        text: Thank you, Ada
        whole: true
      - do: expectText
        text: "Gift wrap: Midnight"
        whole: true
        clause: 1
