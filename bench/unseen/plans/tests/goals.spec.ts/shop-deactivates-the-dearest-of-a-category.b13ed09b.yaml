version: 2
file: tests/goals.spec.ts
title: [ "shop: deactivates the dearest of a category" ]
calls:
  - call: act
    instruction: filter the products by {category} and deactivate the most expensive one
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { row: "{category}" }
          - { role: link, name: "{category}" }
        effects:
          - navigation: "**"
      - do: click
        on:
          - { rule: [ greatest, [ column, Price ] ] }
          - { selector: th.field-name a, visible: true }
        settled: true
        effects:
          - navigation: "**"
      - do: uncheck
        on:
          - { role: checkbox, name: Active }
      - do: click
        on:
          - { role: button, name: Save }
        effects:
          - navigation: /*/*/*/
