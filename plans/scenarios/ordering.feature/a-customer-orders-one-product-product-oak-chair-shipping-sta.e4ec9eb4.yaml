version: 2
file: scenarios/ordering.feature
title: [ "A customer orders one product (product=Oak chair, shipping=Standard)" ]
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
    instruction: '"{s1}" has signed in with "{s2}"'
    secrets: [ s2 ]
    by: model
    after: r1vlnc
    steps:
      - do: fill
        on:
          - { role: textbox, name: Username }
        value: "{s1}"
      - do: fill
        on:
          - { role: textbox, name: Password }
        value: "{s2}"
      - do: click
        on:
          - { role: button, name: Sign in }
        effects:
          - response: POST /api/login
  - call: act
    instruction: she has "{s1}" in her cart
    by: model
    after: 1101j14
    steps:
      - do: click
        on:
          - { row: "{s1}" }
          - { role: button, name: Add to cart }
        effects:
          - response: POST /api/add
  - call: act
    instruction: she checks out as "{s1}" with "{s2}" shipping
    by: model
    after: 1lw65qe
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
  - call: assert
    instruction: the order of "{s1}" is confirmed
    by: model
    steps:
      - do: expectHolds
        says: the element "h1" contains the words "Thank you" and the value of "Ordered" equals "{s1}"
        check: [ and, [ contains, [ at, h1 ], Thank you ], [ equal, [ value, Ordered ], "{s1}" ] ]
