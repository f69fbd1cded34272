version: 2
file: scenarios/shopping.feature
title: [ "Choosing how to ship (product=Lamp shade, shipping=Standard)" ]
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
    instruction: I click "Add to cart" for "{s1}"
    by: literal
    steps:
      - do: click
        on:
          - { row: "{s1}" }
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
  - call: act
    instruction: I press "Check out"
    by: literal
    steps:
      - do: click
        on:
          - { role: button, name: Check out }
        effects:
          - navigation: /checkout
  - call: act
    instruction: I fill in "Full name" with "Ada"
    by: literal
    steps:
      - do: fill
        on:
          - { role: textbox, name: Full name }
        value: Ada
  - call: act
    instruction: I select "{s1}" from "Shipping"
    by: literal
    steps:
      - do: select
        on:
          - { role: combobox, name: Shipping }
        option: "{s1}"
  - call: act
    instruction: I press "Place order"
    by: literal
    steps:
      - do: click
        on:
          - { role: button, name: Place order }
        effects:
          - response: POST /api/order
          - navigation: "**"
  - call: assert
    instruction: I should see "{s1}"
    by: literal
    steps:
      - do: expectText
        text: "{s1}"
        whole: true
  - call: assert
    instruction: I should see "{s1}"
    occurrence: 2
    by: literal
    steps:
      - do: expectText
        text: "{s1}"
        whole: true
