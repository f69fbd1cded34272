version: 2
file: features/shop.feature
title: [ "shop: restocks a product" ]
calls:
  - call: act
    instruction: I correct the stock of "{s1}" to "{s2}"
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { row: "{s1}", column: Name }
          - { role: link, name: "{s1}" }
        effects:
          - navigation: "**"
      - do: fill
        on:
          - { section: "{s1}" }
          - { role: spinbutton, name: "Stock:" }
        value: "{s2}"
      - do: click
        on:
          - { section: "{s1}" }
          - { role: button, name: Save }
        effects:
          - navigation: "**"
  - call: assert
    instruction: I should see "was changed successfully"
    by: literal
    steps:
      - do: expectText
        text: was changed successfully
