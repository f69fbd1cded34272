version: 2
file: _shapes
title: [ I cancel the pending order that has been waiting the longest ]
calls:
  - call: act
    instruction: I cancel the pending order that has been waiting the longest
    by: model
    steps:
      - do: click
        on:
          - { rule: [ least, [ date, [ column, Placed ] ], [ equal, [ column, Status ], Pending ] ] }
          - { selector: th.field-reference a, visible: true }
        settled: true
        effects:
          - navigation: "**"
      - do: select
        on:
          - { role: combobox, name: "Status:" }
        option: Cancelled
      - do: click
        on:
          - { role: button, name: Save }
        effects:
          - navigation: /*/*/*/
