version: 2
file: tests/goals.spec.ts
title: [ "wiki: ticks off the next task due" ]
calls:
  - call: act
    instruction: tick off the unfinished task that is due soonest
    by: model
    steps:
      - do: check
        on:
          - { rule: [ least, [ date, [ column, Due ] ], [ not, [ checked, [ column, Done ] ] ] ] }
          - { role: checkbox }
        settled: true
        effects:
          - response: PUT /recipes/*/*/*
