version: 2
file: features/db.feature
title: [ "db: reinstates the suspended member" ]
calls:
  - call: act
    instruction: I make the suspended member active again
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { rule: [ equal, [ column, status ], suspended ] }
          - { role: link, name: Edit }
        settled: true
        effects:
          - navigation: "**"
      - do: check
        on:
          - { list: form > div, position: 5, among: 14pp73m }
          - { role: checkbox, name: Allow updating this column. }
        settled: true
      - do: fill
        on:
          - { role: textbox, name: status }
        value: active
      - do: click
        on:
          - { role: button, name: Update }
        effects:
          - navigation: "**"
  - call: assert
    instruction: I should see "Successfully updated"
    by: literal
    steps:
      - do: expectText
        text: Successfully updated
