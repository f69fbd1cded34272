version: 2
file: example-tests/login.spec.ts
title: [ refuses a wrong password ]
calls:
  - call: act
    instruction: fill "Username" with "ada" and fill "Password" with "guess"
    by: literal
    steps:
      - do: fill
        on:
          - { role: textbox, name: Username }
        value: ada
      - do: fill
        on:
          - { role: textbox, name: Password }
        value: guess
        clause: 1
  - call: act
    instruction: press "Sign in"
    by: literal
    steps:
      - do: click
        on:
          - { role: button, name: Sign in }
        effects:
          - response: POST /api/login
  - call: assert
    instruction: I should see "Wrong name or password"
    by: literal
    steps:
      - do: expectText
        text: Wrong name or password
        whole: true
  - call: assert
    instruction: the "Cart" link is not visible
    by: literal
    steps:
      - do: expectNoText
        text: Cart
        kind: link
