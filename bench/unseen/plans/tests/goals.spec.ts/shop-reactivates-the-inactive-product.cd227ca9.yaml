version: 2
file: tests/goals.spec.ts
title: [ "shop: reactivates the inactive product" ]
calls:
  - call: act
    instruction: one product is inactive; make it active again
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { rule: [ equal, [ icon, [ column, Active ] ], "False" ] }
          - { selector: th.field-name a, visible: true }
        settled: true
        effects:
          - navigation: "**"
      - do: check
        on:
          - { role: checkbox, name: Active }
      - do: click
        on:
          - { role: button, name: Save }
        effects:
          - navigation: /*/*/*/
