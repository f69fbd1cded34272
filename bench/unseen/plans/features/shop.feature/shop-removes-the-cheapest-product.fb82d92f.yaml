version: 2
file: features/shop.feature
title: [ "shop: removes the cheapest product" ]
calls:
  - call: act
    instruction: I remove the cheapest product from the catalogue
    by: model
    after: ztntfp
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
  - call: assert
    instruction: I should see "deleted"
    by: literal
    steps:
      - do: expectText
        text: deleted
