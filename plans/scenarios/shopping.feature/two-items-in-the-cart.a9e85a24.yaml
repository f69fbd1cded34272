version: 2
file: scenarios/shopping.feature
title: [ Two items in the cart ]
calls:
  - call: act
    instruction: I am on "/"
    by: literal
    steps:
      - do: goto
        url: /
        effects:
          - reaction
  - call: act
    instruction: fill "Username" with "ada", fill "Password" with {s1}
    secrets: [ s1 ]
    by: literal
    steps:
      - do: fill
        on:
          - { role: textbox, name: Username }
        value: ada
      - do: fill
        on:
          - { role: textbox, name: Password }
        value: "{s1}"
        clause: 1
  - call: act
    instruction: I press "Sign in"
    by: literal
    steps:
      - do: click
        on:
          - { role: button, name: Sign in }
        effects:
          - response: POST /api/login
  - call: act
    instruction: I click "Add to cart" for "Desk lamp"
    by: literal
    steps:
      - do: click
        on:
          - { row: Desk lamp }
          - { role: button, name: Add to cart }
        effects:
          - response: POST /api/add
  - call: act
    instruction: I click "Add to cart" for "Oak chair"
    by: literal
    steps:
      - do: click
        on:
          - { row: Oak chair }
          - { role: button, name: Add to cart }
        effects:
          - response: POST /api/add
  - call: act
    instruction: I follow "Cart"
    by: literal
    steps:
      - do: click
        on:
          - { role: link, name: { counted: Cart } }
        afterRest: true
        effects:
          - navigation: /cart
