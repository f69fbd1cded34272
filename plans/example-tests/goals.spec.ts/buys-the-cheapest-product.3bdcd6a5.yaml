version: 2
file: example-tests/goals.spec.ts
title: [ buys the cheapest product ]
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
    instruction: put the cheapest product in the cart and open the cart
    by: model
    after: k74442
    steps:
      - do: click
        on:
          - { rule: [ least, [ like, ul.products > li, p.price ] ] }
          - { role: button, name: Add to cart }
        settled: true
        effects:
          - response: POST /api/add
      - do: click
        on:
          - { role: link, name: { counted: Cart } }
        effects:
          - navigation: /cart
  - call: assert
    instruction: the table has 1 row and the first row contains "Lamp shade"
    by: literal
    steps:
      - do: expectHolds
        says: the count of (the rows) equals 1
        check: [ equal, [ count, [ rows, table ] ], 1 ]
      - do: expectHolds
        says: item 1 of the rows contains the words "Lamp shade"
        check: [ contains, [ nth, [ rows ], 1 ], Lamp shade ]
        clause: 1
  - call: extract
    instruction: the amount to pay
    shape: cddf8275
    by: model
    steps:
      - do: extract
        data:
          read: [ number, [ value, Total ] ]
