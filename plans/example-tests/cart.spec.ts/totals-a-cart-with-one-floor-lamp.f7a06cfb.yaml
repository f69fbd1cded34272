version: 2
file: example-tests/cart.spec.ts
title: [ totals a cart with one Floor lamp ]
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
    instruction: click "Add to cart" for {product} and follow "Cart"
    by: literal
    steps:
      - do: click
        on:
          - { row: "{product}" }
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
  - call: assert
    instruction: 'I should see "Total: {total}"'
    by: literal
    steps:
      - do: expectText
        text: "Total: {total}"
        whole: true
