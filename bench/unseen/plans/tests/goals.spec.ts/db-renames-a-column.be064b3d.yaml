version: 2
file: tests/goals.spec.ts
title: [ "db: renames a column" ]
calls:
  - call: act
    instruction: in the members table, rename the {column} column to {name}
    by: model
    after: ztntfp
    steps:
      - do: click
        on:
          - { role: link, name: members }
        effects:
          - navigation: /members/
      - do: click
        on:
          - { row: "{column}", column: Column }
          - { role: link, name: Rename }
        effects:
          - navigation: "**"
      - do: fill
        on:
          - { role: textbox, name: Rename to }
        value: "{name}"
      - do: click
        on:
          - { role: button, name: Rename column }
        effects:
          - navigation: "**"
