version: 2
file: example-tests/goals.spec.ts
title: [ adds up the cart ]
calls:
  - call: act
    instruction: log in as {user} with {password}
    secrets: [ password ]
    by: model
    after: ztntfp
    steps:
      - do: fill
        on:
          - { role: textbox, name: Username }
        value: "{user}"
      - do: fill
        on:
          - { role: textbox, name: Password }
        value: "{password}"
      - do: click
        on:
          - { role: button, name: Sign in }
        effects:
          - response: POST /api/login
  - call: act
    instruction: put {first} and {second} in the cart and open it
    by: model
    after: k74442
    steps:
      - do: click
        on:
          - { row: "{first}" }
          - { role: button, name: Add to cart }
        effects:
          - response: POST /api/add
      - do: click
        on:
          - { row: "{second}" }
          - { role: button, name: Add to cart }
        effects:
          - response: POST /api/add
      - do: click
        on:
          - { role: link, name: { counted: Cart } }
        effects:
          - navigation: /cart
  - call: assert
    instruction: the total is the sum of the prices
    by: model
    steps:
      - do: expectHolds
        says: the value of "Total" equals the sum of the "Price" column
        check: [ equal, [ value, Total ], [ sum, [ column, Price ] ] ]
