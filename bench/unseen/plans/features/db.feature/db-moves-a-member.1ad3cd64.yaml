version: 2
file: features/db.feature
title: [ "db: moves a member" ]
calls:
  - call: act
    instruction: I record that "{s1}" has moved to "{s2}"
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { row: "{s1}", column: name }
          - { role: link, name: Edit }
        effects:
          - navigation: "**"
      - do: check
        on:
          - { list: form > div, position: 4, among: 14pp73m }
          - { role: checkbox, name: Allow updating this column. }
        settled: true
      - do: fill
        on:
          - { role: textbox, name: city }
        value: "{s2}"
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
