version: 2
file: tests/goals.spec.ts
title: [ "wiki: ticks off the tasks of an owner" ]
calls:
  - call: act
    instruction: mark everything assigned to {owner} as done
    by: model
    steps:
      - do: check
        on:
          - { rule: [ equal, [ column, Owner ], "{owner}" ] }
          - { role: checkbox }
        settled: true
        each: true
