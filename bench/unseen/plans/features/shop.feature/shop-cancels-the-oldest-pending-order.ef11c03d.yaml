version: 2
file: features/shop.feature
title: [ "shop: cancels the oldest pending order" ]
calls:
  - call: act
    instruction: I cancel the pending order that has been waiting the longest
    by: model
    after: ztntfp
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
  - call: assert
    instruction: I should see "was changed successfully"
    by: literal
    steps:
      - do: expectText
        text: was changed successfully
