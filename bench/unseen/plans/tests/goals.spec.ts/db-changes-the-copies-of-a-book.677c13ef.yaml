version: 2
file: tests/goals.spec.ts
title: [ "db: changes the copies of a book" ]
calls:
  - call: act
    instruction: update {book} so that it has {copies} copies
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { row: "{book}", column: title }
          - { role: link, name: Edit }
        effects:
          - navigation: "**"
      - do: check
        on:
          - { row: copies }
          - { role: checkbox, name: Allow updating this column. }
      - do: fill
        on:
          - { role: textbox, name: copies }
        value: "{copies}"
      - do: click
        on:
          - { role: button, name: Update }
        effects:
          - navigation: "**"
