version: 1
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
          - { label: Password }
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
  - call: assert
    instruction: the "Cart" link is not visible
    by: literal
    steps:
      - do: expectState
        on:
          - { selector: "button, a, summary, input, [role], [onclick]", named: { label: Cart }, visible: true, nth: 0 }
        state: hidden
