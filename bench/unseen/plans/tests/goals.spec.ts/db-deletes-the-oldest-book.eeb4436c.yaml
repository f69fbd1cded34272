version: 2
file: tests/goals.spec.ts
title: [ "db: deletes the oldest book" ]
calls:
  - call: act
    instruction: delete the book that was published first
    by: model
    steps:
      - do: click
        on:
          - { rule: [ least, [ column, year ] ] }
          - { role: link, name: Delete }
        settled: true
        effects:
          - navigation: "**"
      - do: click
        on:
          - { role: button, name: Delete }
        effects:
          - navigation: /*/content/
