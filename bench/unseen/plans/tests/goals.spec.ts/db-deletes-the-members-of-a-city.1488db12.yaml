version: 2
file: tests/goals.spec.ts
title: [ "db: deletes the members of a city" ]
calls:
  - call: act
    instruction: select everyone who lives in {city} and bulk delete them
    by: model
    after: ztntfp
    steps:
      - do: check
        on:
          - { rule: [ equal, [ column, city ], "{city}" ] }
          - { role: checkbox, name: Select row }
        settled: true
        each: true
      - do: click
        on:
          - { role: button, name: Bulk Delete }
        effects:
          - navigation: "**"
