version: 2
file: _shapes
title: [ I remove the cheapest product from the catalogue ]
calls:
  - call: act
    instruction: I remove the cheapest product from the catalogue
    by: model
    steps:
      - do: click
        on:
          - { rule: [ least, [ column, Price ] ] }
          - { selector: th.field-name a, visible: true }
        settled: true
        effects:
          - navigation: "**"
      - do: click
        on:
          - { role: link, name: Delete }
        effects:
          - navigation: /*/*/*/*/delete/
      - do: click
        on:
          - { role: button, name: "Yes, I’m sure" }
        effects:
          - navigation: /*/*/*/
