version: 2
file: _shapes
title: [ 'I correct the stock of "{s1}" to "{s2}"' ]
calls:
  - call: act
    instruction: I correct the stock of "{s1}" to "{s2}"
    by: model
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
